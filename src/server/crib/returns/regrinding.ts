import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { day } from '@shared/core/time';
import { amountOf, shareOf } from '@shared/core/unit-prices';
import { regrinding, type RegrindStage } from '@shared/crib/regrinding';
import { productNameColumns } from '@server/catalogue/products';
import { supplierNamed } from '@server/catalogue/suppliers';
import type { Reading, Work } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { found, Refusal } from '@server/core/refusal';
import { moveTools } from '@server/stock/ledger/move';
import { notVoided, visibleMovements } from '@server/stock/ledger/movements';
import { destination, pickPiles, pilesOf } from '@server/stock/ledger/piles';
import { atGrinder, gone, type Move, type Tool } from '@server/stock/ledger/position';

declare module '@server/core/db/schema' {
  interface Tables {
    /** Which supplier a sending went to, or a receipt came from. One receipt may hold several grinders' pieces. */
    regrindEntry: {
      movementId: number;
      supplierId: number;
      quantity: number;
      /** What the grinder charges for a receipt, for lent tools too. */
      amount: number;
      deliveryNote: string;
    };
  }
}

async function grinderNamed(work: Work, name: string) {
  const supplier = await supplierNamed(work, name);
  if (supplier && !supplier.enabled)
    throw new Refusal('supplier.error.disabled', { name: supplier.name }, { field: 'grinder' });
  return supplier?.id;
}

interface Terms {
  supplierOf: (tool: Tool) => number | undefined;
  costOf?: (tool: Tool) => number;
  deliveryNote?: string;
}

/** For tools that have just been moved. */
async function recordEntries({ tx }: Work, tools: readonly Tool[], { supplierOf, costOf, deliveryNote = '' }: Terms) {
  for (const alike of Map.groupBy(tools, (tool) => `${tool.lastMovementId} ${supplierOf(tool)}`).values()) {
    const first = found(alike[0]);
    const [movementId, supplierId] = [first.lastMovementId, supplierOf(first)];
    if (!movementId || !supplierId) continue;
    const amount = alike.reduce((total, tool) => total + (costOf?.(tool) ?? 0), 0);
    const entry = { movementId, supplierId, quantity: alike.length, amount, deliveryNote };
    await tx.insertInto('regrindEntry').values(entry).execute();
  }
}

/** By tool, the supplier that it was sent to. One from an opening balance has none. */
async function grindersOf({ tx }: Work, tools: readonly Tool[]) {
  const away = tools.filter(({ place }) => place === 'grinder').map(({ id }) => id);
  if (away.length === 0) return new Map<number, number>();
  const sent = await tx
    .selectFrom('tool')
    .innerJoin('regrindEntry as entry', 'entry.movementId', 'tool.lastMovementId')
    .select(['tool.id', 'entry.supplierId'])
    .where('tool.id', 'in', away)
    .execute();
  return new Map(sent.map(({ id, supplierId }) => [id, supplierId]));
}

/** The grinder's name is the movement's note. It names a supplier too, and a new name makes one. */
export async function sendOut(work: Work, { piles, grinder, occurredAt }: Parsed<typeof regrinding.sendOut>) {
  const picked = await pickPiles(work, piles, { occurredAt });
  const away = picked.find(({ place }) => place === 'grinder');
  if (away) throw new Refusal('regrind.error.alreadyOut', { code: away.code });
  const to = { status: 'grinding', ...atGrinder } as const;
  const tools = await moveTools(work, picked, { action: 'sendOut', to, note: grinder, occurredAt });
  const supplierId = await grinderNamed(work, grinder);
  await recordEntries(work, tools, { supplierOf: () => supplierId });
  return { tools, place: grinder, dispatchId: tools[0]?.lastMovementId ?? 0 };
}

/** They are stock again at the regrind's cost, which is what their next take charges. A lent tool keeps its value. */
export async function receiveBack(work: Work, input: Parsed<typeof regrinding.receiveBack>) {
  const { piles, storeroomId, size, note, deliveryNote, occurredAt } = input;
  const picked = await pickPiles(work, piles, { occurredAt });
  const { place, name } = await destination(work, { storeroomId });
  const amount = input.amount ?? amountOf(picked.length, input.cost ?? 0);
  const costs = new Map(picked.map(({ id }, index) => [id, shareOf(amount, picked.length, index)]));
  const sentTo = await grindersOf(work, picked);
  const otherwise = sentTo.size < picked.length ? await grinderNamed(work, input.grinder) : undefined;
  const move: Move = {
    action: 'receiveBack',
    to: { status: 'repaired', ...place },
    note,
    occurredAt,
    changes: (tool) => ({ condition: 'reground', regrinds: tool.regrinds + 1, regroundSize: size, wear: null }),
  };
  const [lent, charged] = [picked.filter((tool) => tool.lent), picked.filter((tool) => !tool.lent)];
  const costOf = ({ id }: { id: number }) => costs.get(id) ?? 0;
  const repairs = lent.reduce((total, tool) => total + costOf(tool), 0);
  const withRepairCost = repairs > 0 ? `${note} ¥${(repairs / 100).toFixed(2)}`.trim() : note;
  const tools = [
    ...(await moveTools(work, charged, { ...move, cost: costOf })),
    ...(await moveTools(work, lent, { ...move, note: withRepairCost })),
  ];
  await recordEntries(work, tools, { supplierOf: ({ id }) => sentTo.get(id) ?? otherwise, costOf, deliveryNote });
  return { tools, place: name };
}

/** Scraps tools where they lie. What the grinder gives up does not come back. */
export async function giveUp(work: Work, { piles, note }: Parsed<typeof regrinding.giveUp>) {
  const picked = await pickPiles(work, piles);
  const here = picked.filter(({ place }) => place !== 'grinder');
  const away = picked.filter(({ place }) => place === 'grinder');
  return {
    tools: [
      ...(await moveTools(work, here, { action: 'giveUp', to: { status: 'scrap' }, note })),
      ...(await moveTools(work, away, { action: 'giveUp', to: { status: 'scrap', ...gone }, note })),
    ],
  };
}

const sendings = (reading: Reading) =>
  visibleMovements(reading).where('movement.action', '=', 'sendOut').where(notVoided);

/** A dispatch is the movements that one person booked to one grinder at one instant. */
export async function dispatchNote(reading: Reading, { id }: { id: number }) {
  const sent = found(await sendings(reading).selectAll().where('id', '=', id).executeTakeFirst());
  const { occurredAt, recordedAt, actorKind, actorId, note } = sent;
  const pieces = await sendings(reading)
    .where((eb) => eb.and({ occurredAt, recordedAt, actorKind, actorId, note }))
    .innerJoin('movementTool as line', 'line.movementId', 'movement.id')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .innerJoin('product', 'product.id', 'movement.productId')
    .select(['movement.id', 'movement.productId', 'tool.code'])
    .select([...productNameColumns, 'product.materialCode', 'product.marked'])
    .orderBy('movement.id')
    .orderBy('tool.id')
    .execute();

  const lines = [...Map.groupBy(pieces, ({ productId }) => productId).values()].map((alike) => {
    const { productId, productName, specification, brandName, materialCode, marked } = found(alike[0]);
    const codes = marked ? alike.map(({ code }) => code) : [];
    return { productId, productName, specification, brandName, materialCode, quantity: alike.length, codes };
  });
  return { number: pieces[0]?.id ?? id, grinder: note, senderName: sent.actorName, sentAt: occurredAt, lines };
}

export async function recentGrinders(reading: Reading) {
  const named = await sendings(reading)
    .innerJoin('regrindEntry as entry', 'entry.movementId', 'movement.id')
    .innerJoin('supplier', 'supplier.id', 'entry.supplierId')
    .select('supplier.name')
    .where('occurredAt', '>', reading.now - 183 * day)
    .where('supplier.enabled', '=', 1)
    .groupBy('supplier.name')
    .orderBy((eb) => eb.fn.max('movement.id'), 'desc')
    .limit(20)
    .execute();
  return named.map(({ name }) => name);
}

const stage = sql<RegrindStage>`case
  when tool.status = 'repaired' then 'reground' when tool.place = 'grinder' then 'atGrinder' else 'waiting' end`;

/** An opening balance can be at the grinder too, and names none. */
const grinder = sql<string>`case when dispatch.action = 'sendOut' then dispatch.note else '' end`;

const [smallest, largest] = [sql`min(nullif(tool."regroundSize", ''))`, sql`max(tool."regroundSize")`];
const size = sql<string>`case when ${smallest} <> ${largest} then ${smallest} || ' ~ ' || ${largest} else ${largest} end`;

const rows = (reading: Reading) =>
  pilesOf(reading, ['grinding', 'repaired'])
    .leftJoin('movement as dispatch', (join) =>
      join.on('tool.place', '=', 'grinder').onRef('dispatch.id', '=', 'tool.lastMovementId'),
    )
    .select([stage.as('stage'), 'dispatch.id as dispatchId', grinder.as('grinder'), size.as('size')])
    .select(({ fn }) => fn.max('tool.regrinds').as('regrinds'))
    .groupBy('dispatch.id');

export const regrindListEndpoints = listing(
  regrinding.list,
  {
    query: rows,
    countsInPage: true,
    order: ['since', 'id'],
  },
  async (page, { t }) =>
    page.map((row) => Object.assign(row, { placeName: row.placeName || row.grinder || t('tool.place.grinder') })),
).endpoints(regrinding.export);
