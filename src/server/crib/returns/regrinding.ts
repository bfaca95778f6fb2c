import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { day } from '@shared/core/time';
import { amountOf, shareOf } from '@shared/core/unit-prices';
import { regrinding, type RegrindStage } from '@shared/crib/regrinding';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading, Work } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { found, Refusal } from '@server/core/refusal';
import { moveTools } from '@server/stock/ledger/move';
import { notVoided, visibleMovements } from '@server/stock/ledger/movements';
import { destination, pickPiles, pilesOf } from '@server/stock/ledger/piles';
import { atGrinder, gone, type Move } from '@server/stock/ledger/position';

/** The grinder's name is the movement's note. */
export async function sendOut(work: Work, { piles, grinder, occurredAt }: Parsed<typeof regrinding.sendOut>) {
  const picked = await pickPiles(work, piles, { occurredAt });
  const away = picked.find(({ place }) => place === 'grinder');
  if (away) throw new Refusal('regrind.error.alreadyOut', { code: away.code });
  const to = { status: 'grinding', ...atGrinder } as const;
  const tools = await moveTools(work, picked, { action: 'sendOut', to, note: grinder, occurredAt });
  return { tools, place: grinder, dispatchId: tools[0]?.lastMovementId ?? 0 };
}

/** They are stock again at the regrind's cost, which is what their next take charges. A lent tool keeps its value. */
export async function receiveBack(work: Work, input: Parsed<typeof regrinding.receiveBack>) {
  const { piles, storeroomId, size, note, occurredAt } = input;
  const picked = await pickPiles(work, piles, { occurredAt });
  const { place, name } = await destination(work, { storeroomId });
  const amount = input.amount ?? amountOf(picked.length, input.cost ?? 0);
  const costs = new Map(picked.map(({ id }, index) => [id, shareOf(amount, picked.length, index)]));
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
    .select('note')
    .where('occurredAt', '>', reading.now - 183 * day)
    .groupBy('note')
    .orderBy((eb) => eb.fn.max('id'), 'desc')
    .limit(20)
    .execute();
  return named.map(({ note }) => note);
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
