// Whose each piece is, and what is owed for it. The ledger says only which pieces moved, how, and in which month.
import { expect } from 'vitest';
import { isStock } from '@shared/stock/tool-flow';
import type { LineKind } from '@shared/purchasing/statements';
import type { Db } from '@server/core/db/schema';
import { monthOf } from '../crib/calendar';
import type { Books, BuyingStep, Market } from './scene';

export interface Piece {
  productId: number;
  supplierId: number | null;
  purchaseOrderId?: number;
  /** What its supplier asked for it, in fen. Once it has been used, what the books value it at. */
  price: number;
  /** `theirs` is on hand on consignment. `used` and `lost` are owed, and out of the stock. */
  standing: 'ours' | 'theirs' | 'used' | 'lost' | 'sentBack';
  isReground?: true;
  /** Why it last came back. */
  reason?: string | null;
}

/** One piece's part of a statement's line. */
export interface Debt {
  month: string;
  toolId: number;
  supplierId: number;
  productId: number;
  kind: LineKind;
  quantity: number;
  amount: number;
}

const movedSince = (db: Db, { latest }: Books) =>
  db
    .selectFrom('movement')
    .innerJoin('movementTool as line', 'line.movementId', 'movement.id')
    .innerJoin('product', 'product.id', 'movement.productId')
    .select(['movement.id', 'action', 'fromStatus', 'fromPlace', 'toStatus', 'reason', 'reversesId'])
    .select(['occurredAt', 'postedAt', 'productId', 'product.kind', 'toolId', 'line.cost'])
    .where('movement.id', '>', latest[0]?.id ?? 0)
    .orderBy('movement.id')
    .orderBy('toolId')
    .execute();

export type Moved = Awaited<ReturnType<typeof movedSince>>[number];
type Owing = Pick<Debt, 'supplierId' | 'kind' | 'quantity' | 'amount'>;

const consignedKinds = { used: 'consignedUse', lost: 'consignedLoss' } as const;

function owing({ supplierId, price }: Piece, kind: LineKind, sign: 1 | -1): Owing | undefined {
  return supplierId === null ? undefined : { supplierId, kind, quantity: sign, amount: sign * price };
}

function arrival({ action, productId, cost }: Moved, { delivery }: BuyingStep): [Piece, Owing?] {
  // Nobody sends a bill for what a count finds.
  if (action === 'surplus' || !delivery) return [{ productId, supplierId: null, price: 0, standing: 'ours' }];
  const { supplierId, purchaseOrderId, consigned } = delivery;
  const piece: Piece = { productId, supplierId, purchaseOrderId, price: cost, standing: consigned ? 'theirs' : 'ours' };
  return [piece, consigned ? undefined : owing(piece, 'receipt', 1)];
}

function afterMove(before: Piece, moved: Moved, step: BuyingStep, grinderId: number): [Piece, Owing?] {
  const { action, fromStatus, toStatus, productId } = moved;
  const piece = { ...before, reason: action === 'take' ? null : (moved.reason ?? before.reason) };
  const { standing } = piece;
  if (action === 'sendBack')
    return [
      { ...piece, standing: 'sentBack' },
      standing === 'theirs' || piece.isReground ? undefined : owing(piece, 'return', -1),
    ];
  if (standing === 'theirs' && !isStock(toStatus)) {
    expect(action, 'what a count found by mistake is not taken back from a supplier').not.toBe('takeBack');
    const why = action === 'take' ? 'used' : 'lost';
    return [{ ...piece, standing: why }, owing(piece, consignedKinds[why], 1)];
  }
  if (action === 'receiveBack') {
    const bill = {
      supplierId: grinderId,
      kind: 'regrinding',
      quantity: 1,
      amount: step.prices?.[productId] ?? 0,
    } as const;
    return [
      { ...piece, standing: 'ours', price: bill.amount, isReground: true },
      moved.fromPlace === 'grinder' ? bill : undefined,
    ];
  }
  if (!fromStatus || isStock(fromStatus) || !isStock(toStatus)) return [piece];
  const isUntouched =
    piece.reason === 'wrongTake' || fromStatus === 'lost' || (moved.kind === 'lent' && standing === 'lost');
  if (isUntouched && (standing === 'used' || standing === 'lost'))
    return [{ ...piece, standing: 'theirs' }, owing(piece, consignedKinds[standing], -1)];
  return [{ ...piece, standing: 'ours', price: moved.cost }];
}

export const sumOf = <Item>(items: readonly Item[], figure: (item: Item) => number) =>
  items.reduce((sum, item) => sum + figure(item), 0);

/** Quantities and amounts by a key, without those that come to nothing. */
export function tallyOf<Item extends { quantity: number; amount: number }>(
  items: Item[],
  keyOf: (item: Item) => string,
) {
  const sums = [...Map.groupBy(items, keyOf)].map(
    ([key, alike]) => [key, [sumOf(alike, (one) => one.quantity), sumOf(alike, (one) => one.amount)]] as const,
  );
  return Object.fromEntries(sums.filter(([, figures]) => figures.some(Boolean)));
}

export function followPieces({ shop, grinderId }: Market) {
  const pieces = new Map<number, Piece>();
  const debts: Debt[] = [];
  /** By movement and piece, for a void. */
  const history = new Map<string, [before: Piece | undefined, owed: Owing | undefined]>();

  function outcomeOf(moved: Moved, step: BuyingStep): [Piece | undefined, Owing?] {
    const before = pieces.get(moved.toolId);
    if (moved.reversesId === null) return before ? afterMove(before, moved, step, grinderId) : arrival(moved, step);
    const undone = history.get(`${moved.reversesId} ${moved.toolId}`);
    expect(undone, 'a void names the pieces of its original').toBeDefined();
    const [restored, owed] = undone ?? [];
    return [restored, owed && { ...owed, quantity: -owed.quantity, amount: -owed.amount }];
  }

  async function record(step: BuyingStep, books: Books) {
    const all = await movedSince(shop.database.reader, books);
    for (const moved of all) {
      const { id, toolId, productId } = moved;
      const [piece, owed] = outcomeOf(moved, step);
      history.set(`${id} ${toolId}`, [pieces.get(toolId), owed]);
      if (piece) pieces.set(toolId, piece);
      else pieces.delete(toolId);
      if (owed) debts.push({ ...owed, toolId, productId, month: monthOf(moved.postedAt ?? moved.occurredAt) });
    }
    for (const [productId, amount] of Object.entries(step.delivery?.amounts ?? {})) {
      const arrived = all.filter((one) => one.fromStatus === null && one.productId === Number(productId));
      expect(
        sumOf(arrived, ({ cost }) => cost),
        "the pieces' costs add up to the supplier's paper",
      ).toBe(amount);
    }
    return all;
  }

  function expectOwners({ tools, owed }: Books) {
    const consignedDebts = debts.filter(({ kind }) => kind === 'consignedUse' || kind === 'consignedLoss');
    const debtsOf = Map.groupBy(consignedDebts, ({ toolId }) => toolId);
    const wrong = tools.filter(({ id, consigned, status }) => {
      const standing = pieces.get(id)?.standing;
      const timesOwed = sumOf(debtsOf.get(id) ?? [], ({ quantity }) => quantity);
      if ((!!consigned && isStock(status)) !== (standing === 'theirs')) return true;
      return consigned
        ? timesOwed !== 0 || !(isStock(status) || /sentBack|voided/.test(status))
        : ![0, 1].includes(timesOwed);
    });
    expect(wrong, 'each consigned piece is on hand, owed once or sent back').toEqual([]);
    expect(
      tallyOf(owed, (entry) => `${entry.supplierId} ${entry.productId} ${consignedKinds[entry.kind]}`),
      'what is owed for consigned pieces',
    ).toEqual(tallyOf(consignedDebts, (debt) => `${debt.supplierId} ${debt.productId} ${debt.kind}`));
  }

  return { pieces, debts, record, expectOwners };
}
