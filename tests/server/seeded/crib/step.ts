// What a step is, and what the generators choose from.
import type { Route, Sent } from '@shared/core/api/route';
import { slotAccepts } from '@shared/stock/slots';
import type { Cause } from '@shared/stock/statement';
import type { ToolAction, ToolStatus } from '@shared/stock/tool-flow';
import type { Cell } from '../coverage';
import type { Random } from '../random';
import type { Attempt } from '../seeded-run';
import { isFree, isOpen, roomIn, rowOf, type Slot, type State, type Tool } from './state';
import type { Person, World } from './world';

export interface Step extends Attempt {
  by: Person;
  /** The transition that it is after. */
  cell?: Cell;
  /** A later transition that it prepares. */
  aim?: Cell;
  /** The work order that it takes through that transition. */
  orderId?: number;
  /** How many tools its answer must list. */
  pieces?: number;
  /** The earliest time that a paper slip for it could bear. */
  since?: number;
  /** For the tally: its slip's time, why tools appear, the prices it names and the list prices it sets, in fen. */
  occurredAt?: number;
  cause?: Cause;
  /** The tools that it brings stay their supplier's. */
  consigned?: boolean;
  prices?: Record<number, number | undefined>;
  amounts?: Record<number, number | undefined>;
  listPrices?: Record<number, number>;
  /** The list price of the product that it adds, or the two that it merges. */
  addedPrice?: number;
  merged?: { fromId: number; intoId: number };
}

export const call = <R extends Route>(by: Person, route: R, input: Sent<R>, more: Partial<Step> = {}): Step => ({
  by,
  route,
  input: input as object,
  ...more,
});

export type Some = [Tool, ...Tool[]];

/** What a step that moves these tools says of itself. */
export const moving = (tools: Some, action: ToolAction, to: ToolStatus) => ({
  cell: [tools[0].status, action, to] as const,
  pieces: tools.length,
  since: Math.max(...tools.map(({ movedAt }) => movedAt)),
});

export const returnReasons = ['grinding', 'scrap', 'changeLine', 'wrongTake'] as const;
export const inYuan = (fen: number | undefined) => (fen === undefined ? undefined : fen / 100);

const pileKey = (tool: Tool) => `${tool.productId} ${tool.status} ${tool.place} ${tool.placeId} ${tool.holderId}`;

export function sceneOf(world: World, state: State, random: Random) {
  const productOf = ({ productId }: { productId: number | null }) => rowOf(state.products, productId);
  const piles = [...Map.groupBy(state.tools.filter(isFree), pileKey).values()] as Some[];

  /** Marked pieces go by their codes. Others mostly do not. */
  const codesOf = (tools: Some) =>
    productOf(tools[0]).marked || random.chance(0.2) ? tools.map(({ code }) => code) : undefined;

  return {
    ...world,
    ...state,
    random,
    now: world.shop.clock.now,
    piles,
    productOf,
    codesOf,
    personOf: (id: number | null) => rowOf(world.workers, id),
    storeroom: () => random.pick(world.storeroomIds),
    price: () => random.between(0, 50_000),

    /** A few free tools that lie together. A rare status is chosen as often as a common one. */
    someTools(statuses: readonly ToolStatus[], suits: (tool: Tool) => boolean = () => true, most = 3) {
      const suitable = piles.filter(([first]) => statuses.includes(first.status) && suits(first));
      const status = random.pick([...new Set(suitable.map(([first]) => first.status))]);
      const pile = random.pick(suitable.filter(([first]) => first.status === status));
      return pile && (random.some(pile, most) as Some);
    },

    pileOf(tools: Some) {
      const [{ productId, status, place, placeId, holderId }] = tools;
      return { productId, status, place, placeId, holderId, quantity: tools.length, codes: codesOf(tools) };
    },

    /** An open slot that is meant for these tools and has room for them. */
    slotFor(tools: Some, status: ToolStatus, suits: (slot: Slot) => boolean = () => true) {
      const fits = (slot: Slot) => slotAccepts(slot, tools[0].productId, status) && roomIn(slot) >= tools.length;
      return random.pick(state.slots.filter((slot) => isOpen(slot) && fits(slot) && suits(slot)));
    },

    stockSlots: state.slots.filter((slot) => slot.productId !== null && isOpen(slot)),
  };
}

export type Scene = ReturnType<typeof sceneOf>;

/** Offers steps that suit the scene, or none. */
export type Generator = (scene: Scene) => Step | Step[] | undefined;

/** By kind of step. A run goes on until each kind has had its expected outcome. */
export type Generators = Record<string, readonly [weight: number, generate: Generator]>;
