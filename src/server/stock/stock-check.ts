// Works out every stock figure anew from the ledger, and lists the differences.
import { sql } from 'kysely';
import { routeKey, type Received } from '@shared/core/api/route';
import { defaultLanguage } from '@shared/core/i18n/languages';
import { stockCheck, type Difference } from '@shared/stock/stock-check';
import { toolStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import { endAlarm, raiseAlarm } from '@server/alarms/episodes';
import { survivorOf } from '@server/catalogue/merged';
import { productLabel } from '@server/catalogue/products';
import { jobActor } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { monthCalendarOf } from '@server/plant/months';
import type { Task } from '@server/system/declarations';
import { checkConsignment } from './consignment-check';
import { ownCost, ownValue } from './ledger/consignment';
import { isStockAt, visibleMovements } from './ledger/movements';
import { placeNamer } from './ledger/position';
import { keyInSql, totalKey } from './ledger/totals';
import { slotInScope, slotLabel, slotsWithCabinet } from './slots/slot-access';

const inYuan = (fen: number | null) => (fen === null ? '' : (fen / 100).toFixed(2));

const latestMovement = sql<number>`(select max("movementId") from "movementTool" where "toolId" = tool.id)`;

/** A void carries the cost of what it reverses, so a tool's cost is that of its latest movement that is not voided. */
const costInLedger = sql<number>`coalesce((
  select kept.cost from "movementTool" as kept join movement as entry on entry.id = kept."movementId"
  where kept."toolId" = tool.id and entry."reversesId" is null
    and not exists (select 1 from movement as reversal where reversal."reversesId" = entry.id)
  order by kept."movementId" desc limit 1
), line.cost)`;

/** Only a tool that is with a person has its holder in the ledger's place. */
const ledgerHolder = sql<number | null>`case when "toPlace" = 'person' then "toPlaceId" else tool."holderId" end`;

/** A tool must be as its latest movement left it. */
async function checkTools(reading: Reading) {
  const { db, scope, t } = reading;
  const tools = db
    .selectFrom('tool')
    .leftJoin('movement', (join) => join.on('movement.id', '=', latestMovement))
    .where((eb) => scope.filter(eb.ref('movement.orgId'), eb.ref('movement.holderId')));
  const { count } = await tools.select((eb) => eb.fn.countAll<number>().as('count')).executeTakeFirstOrThrow();

  const mismatched = await tools
    .leftJoin('movementTool as line', (join) =>
      join.onRef('line.movementId', '=', 'movement.id').onRef('line.toolId', '=', 'tool.id'),
    )
    .innerJoin('product', 'product.id', 'tool.productId')
    .leftJoin('product as booked', (join) => join.on('booked.id', '=', survivorOf('movement.productId')))
    .select(['tool.id', 'code', 'status', 'place', 'placeId', 'tool.holderId', 'tool.cost', 'product.materialCode'])
    .select([
      'toStatus',
      'toPlace',
      'toPlaceId',
      costInLedger.as('bookedCost'),
      'booked.materialCode as bookedMaterialCode',
      ledgerHolder.as('bookedHolderId'),
    ])
    .where((eb) =>
      eb.or([
        eb('status', 'is distinct from', eb.ref('toStatus')),
        eb('place', 'is distinct from', eb.ref('toPlace')),
        eb('placeId', 'is distinct from', eb.ref('toPlaceId')),
        eb('tool.holderId', 'is distinct from', ledgerHolder),
        eb('tool.productId', 'is distinct from', eb.ref('booked.id')),
        eb('tool.cost', 'is distinct from', costInLedger),
      ]),
    )
    .orderBy('tool.id')
    .execute();

  const nameOf = await placeNamer(
    reading,
    mismatched.flatMap(
      (tool) =>
        [
          [tool.place, tool.placeId],
          [tool.toPlace, tool.toPlaceId],
          ['person', tool.holderId],
        ] as const,
    ),
  );
  const statusOf = (status: ToolStatus | null) => (status ? t(toolStatuses.label(status)) : '');

  const differences = mismatched.flatMap((tool) => {
    const compared: [Difference['kind'], differs: boolean, recorded: string, ledger: string][] = [
      [
        'toolPlace',
        tool.place !== tool.toPlace || tool.placeId !== tool.toPlaceId,
        nameOf(tool.place, tool.placeId),
        nameOf(tool.toPlace, tool.toPlaceId),
      ],
      ['toolStatus', tool.status !== tool.toStatus, statusOf(tool.status), statusOf(tool.toStatus)],
      [
        'toolHolder',
        tool.holderId !== tool.bookedHolderId,
        nameOf('person', tool.holderId),
        nameOf('person', tool.bookedHolderId),
      ],
      ['toolProduct', tool.materialCode !== tool.bookedMaterialCode, tool.materialCode, tool.bookedMaterialCode ?? ''],
      ['toolCost', tool.cost !== tool.bookedCost, inYuan(tool.cost), inYuan(tool.bookedCost)],
    ];
    return compared
      .filter(([, differs]) => differs)
      .map(([kind, , recorded, ledger]): Difference => ({ kind, id: tool.id, subject: tool.code, recorded, ledger }));
  });
  return { count, differences };
}

/** A product whose stored quantity or value is not the one worked out anew. */
type Mismatch = { id: number; productName: string; specification: string; brandLabel: string } & Record<
  'stored' | 'storedValue' | 'real' | 'realValue',
  number
>;

const figuresOf = (row: Mismatch) => ({
  id: row.id,
  recorded: `${row.stored} / ${inYuan(row.storedValue)}`,
  ledger: `${row.real} / ${inYuan(row.realValue)}`,
});

/** The totals that reports read must be those of the tools. They belong to no one organization. */
async function checkTotals({ db, scope }: Reading): Promise<Difference[]> {
  if (!scope.isEverything) return [];
  const key = sql.join(totalKey.map((column) => sql.id(column)));
  const { rows } = await sql<Mismatch>`
    select product.id, "productName", specification, "brandLabel", sum(kept) as stored, sum("keptValue") as "storedValue",
      sum(counted) as real, sum(cost) as "realValue"
    from (
      select ${key}, quantity as kept, value as "keptValue", 0 as counted, 0 as cost from "toolTotal"
      union all
      select ${keyInSql}, 0, 0, 1, ${ownCost} from tool where place <> 'gone'
    ) as sides join product on product.id = "productId"
    group by product.id, ${key} having sum(kept) <> sum(counted) or sum("keptValue") <> sum(cost)
    order by ${key}`.execute(db);
  return rows.map((row) => ({ kind: 'productTotal', subject: productLabel(row), ...figuresOf(row) }));
}

/** The last closed month's balances must be the sum of everything that was posted before its end. */
async function checkMonthBalances(reading: Reading): Promise<Difference[]> {
  const { lastClosed } = await monthCalendarOf(reading);
  if (!reading.scope.isEverything || !lastClosed) return [];
  const sign = sql`case when ${isStockAt('to')} then 1 else -1 end`;
  const { rows } = await sql<Mismatch>`
    select product.id, "productName", specification, "brandLabel", sum(kept) as stored, sum("keptValue") as "storedValue",
      sum(moved) as real, sum("movedValue") as "realValue"
    from (
      select "productId", quantity as kept, value as "keptValue", 0 as moved, 0 as "movedValue"
      from "monthStock" where "monthId" = ${lastClosed.id} and part = 'closing'
      union all
      select "productId", 0, 0, ${sign} * quantity, ${sign} * ${ownValue} from movement
      where ${isStockAt('from')} <> ${isStockAt('to')} and coalesce("postedAt", "occurredAt") < ${lastClosed.endAt}
    ) as sides join product on product.id = ${survivorOf('sides.productId')}
    group by product.id having sum(kept) <> sum(moved) or sum("keptValue") <> sum("movedValue")
    order by product.id`.execute(reading.db);
  return rows.map((row) => ({
    kind: 'monthBalance',
    subject: `${lastClosed.name} ${productLabel(row)}`,
    ...figuresOf(row),
  }));
}

/** What the ledger has put into each slot, less what it has taken out. */
async function slotBalances({ db }: Reading) {
  const { rows } = await sql<{ id: number; held: number; onHand: number }>`
    select id, sum(change) as held, sum(case when status = 'unused' then change else 0 end) as "onHand"
    from (
      select "toPlaceId" as id, "toStatus" as status, quantity as change from movement where "toPlace" = 'slot'
      union all
      select "fromPlaceId", "fromStatus", -quantity from movement where "fromPlace" = 'slot'
    ) as flow
    group by id`.execute(db);
  return new Map(rows.map((row) => [row.id, row]));
}

/** A slot awaits its open fill's quantity, less what the ledger has loaded against it. */
const awaited = sql<number>`coalesce((
  select fill.quantity - coalesce((select sum("planUsed") from movement where "planId" = fill.id), 0)
  from "fillPlan" as fill where fill."slotId" = slot.id and fill.status = 'open'
), 0)`;
const kept = sql<number>`coalesce((select sum(quantity) from "slotReservation" where "slotId" = slot.id), 0)`;
const frozenInside = sql<number>`(select count(*) from tool
  where tool.place = 'slot' and tool."placeId" = slot.id and tool.status = 'unused' and tool.frozen = 1)`;

const slotFigures = [
  ['onHand', 'slotQuantity'],
  ['held', 'slotQuantity'],
  ['planned', 'slotAwaited'],
  ['reserved', 'slotAwaited'],
  ['frozen', 'slotFrozen'],
] as const;

async function checkSlots(reading: Reading) {
  const balances = await slotBalances(reading);
  const slots = await slotsWithCabinet(reading.db)
    .select(['slot.id', 'cabinet.name as cabinetName', 'position', 'onHand', 'held', 'planned', 'reserved'])
    .select([awaited.as('awaited'), kept.as('kept'), 'frozen', frozenInside.as('frozenInside')])
    .where(slotInScope(reading.scope))
    .orderBy('slot.id')
    .execute();

  const differences = slots.flatMap((slot): Difference[] => {
    const claims = { planned: slot.awaited, reserved: slot.kept, frozen: slot.frozenInside };
    const ledger = { onHand: 0, held: 0, ...balances.get(slot.id), ...claims };
    const wrong = slotFigures.find(([name]) => slot[name] !== ledger[name]);
    if (!wrong) return [];
    const [figure, kind] = wrong;
    return [
      {
        kind,
        id: slot.id,
        subject: slotLabel(slot),
        recorded: String(slot[figure]),
        ledger: String(ledger[figure]),
      },
    ];
  });
  return { count: slots.length, differences };
}

/** A movement's quantity, value and charge must be those of the tools that it lists. */
async function checkMovements(reading: Reading) {
  const movements = visibleMovements(reading);
  const { count } = await movements.select((eb) => eb.fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  const lines = sql<number>`count(line."toolId")`;
  const costs = sql<number>`coalesce(sum(line.cost), 0)`;
  const consigned = sql<number>`coalesce(sum(line.consigned * line.cost), 0)`;
  const charges = sql<number>`coalesce(sum(line.charge), 0)`;
  const mismatched = await movements
    .leftJoin('movementTool as line', 'line.movementId', 'movement.id')
    .select(['id', 'quantity', 'value', 'movement.charge', lines.as('lines'), costs.as('costs'), charges.as('charges')])
    .select(['consignedValue', consigned.as('consigned')])
    .groupBy('id')
    .having((eb) =>
      eb.or([
        eb('quantity', '!=', lines),
        eb('value', '!=', costs),
        eb('movement.charge', '!=', charges),
        eb('consignedValue', '!=', consigned),
      ]),
    )
    .orderBy('id')
    .execute();

  const differences = mismatched.flatMap(({ id, ...sums }) => {
    const about = { id, subject: reading.t('stock.movement', { id }) };
    const compared: Difference[] = [
      { kind: 'movementQuantity', ...about, recorded: String(sums.quantity), ledger: String(sums.lines) },
      { kind: 'movementValue', ...about, recorded: inYuan(sums.value), ledger: inYuan(sums.costs) },
      { kind: 'movementCharge', ...about, recorded: inYuan(sums.charge), ledger: inYuan(sums.charges) },
      { kind: 'consignment', ...about, recorded: inYuan(sums.consignedValue), ledger: inYuan(sums.consigned) },
    ];
    return compared.filter(({ recorded, ledger }) => recorded !== ledger);
  });
  return { count, differences };
}

export const stockCheckEndpoint = read(
  stockCheck,
  async (reading) => {
    const [slots, tools, movements] = [
      await checkSlots(reading),
      await checkTools(reading),
      await checkMovements(reading),
    ];
    const differences = [...slots.differences, ...tools.differences, ...movements.differences];
    // A tool that is wrong puts its totals out too, which would say nothing new.
    if (tools.differences.length === 0) differences.push(...(await checkTotals(reading)));
    differences.push(...(await checkMonthBalances(reading)), ...(await checkConsignment(reading)));
    return { checkedAt: reading.now, slots: slots.count, tools: tools.count, movements: movements.count, differences };
  },
  { inWorker: true },
);

/** The stock check of the whole factory. It raises or ends the discrepancy alarm, and changes no stock. */
export const checkStock: Task['run'] = async ({ services, runInWorker, signal }) => {
  const job = {
    route: routeKey(stockCheck),
    input: {},
    actor: jobActor('checkStock'),
    orgIds: null,
    ownerId: null,
    now: services.clock(),
    language: defaultLanguage,
    settings: await services.settings(),
  };
  const { slots, tools, movements, differences } = (await runInWorker(job, signal)) as Received<typeof stockCheck>;
  const found = differences.length;
  await transact(services, { actor: job.actor }, (work) =>
    found > 0 ? raiseAlarm(work, { kind: 'discrepancy', facts: { found } }) : endAlarm(work, 'discrepancy'),
  );
  if (found > 0) throw new Refusal('job.error.stockDiffers', { found });
  return { key: 'job.result.stockAgrees', params: { slots, tools, movements } };
};
