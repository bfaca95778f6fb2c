import { sql } from 'kysely';
import { stockCheck, type Difference } from '@shared/stock/stock-check';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { slotInScope, slotLabel, slotsWithCabinet } from './slots/slot-access';
import { checkMonthBalances } from './check/check-balances';
import { checkTools, inYuan } from './check/check-tools';
import { checkTotals } from './check/check-totals';
import { visibleMovements } from './ledger/movements';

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

/** A slot awaits its open plan's quantity, less what the ledger has loaded against it. */
const awaited = sql<number>`coalesce((
  select plan.quantity - coalesce((select sum("planUsed") from movement where "planId" = plan.id), 0)
  from "fillPlan" as plan where plan."slotId" = slot.id and plan.status = 'open'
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
  const charges = sql<number>`coalesce(sum(line.charge), 0)`;
  const uneven = await movements
    .leftJoin('movementTool as line', 'line.movementId', 'movement.id')
    .select(['id', 'quantity', 'value', 'movement.charge', lines.as('lines'), costs.as('costs'), charges.as('charges')])
    .groupBy('id')
    .having((eb) =>
      eb.or([eb('quantity', '!=', lines), eb('value', '!=', costs), eb('movement.charge', '!=', charges)]),
    )
    .orderBy('id')
    .execute();

  const differences = uneven.flatMap(({ id, ...sums }) => {
    const about = { id, subject: reading.t('stock.movement', { id }) };
    const compared: Difference[] = [
      { kind: 'movementQuantity', ...about, recorded: String(sums.quantity), ledger: String(sums.lines) },
      { kind: 'movementValue', ...about, recorded: inYuan(sums.value), ledger: inYuan(sums.costs) },
      { kind: 'movementCharge', ...about, recorded: inYuan(sums.charge), ledger: inYuan(sums.charges) },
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
    differences.push(...(await checkMonthBalances(reading)));
    return { checkedAt: reading.now, slots: slots.count, tools: tools.count, movements: movements.count, differences };
  },
  { inWorker: true },
);
