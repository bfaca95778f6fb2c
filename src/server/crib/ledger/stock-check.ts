import { sql } from 'kysely';
import { stockCheck, type Difference } from '@shared/crib/stock-check';
import { toolStatuses, type ToolStatus } from '@shared/crib/tool-flow';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/http/endpoint';
import { slotInScope, slotLabel, slotsWithCabinet } from '../cabinets/slot-access';
import { visibleMovements } from './movements';
import { placeNamer } from './place-names';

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

async function checkSlots(reading: Reading) {
  const balances = await slotBalances(reading);
  const slots = await slotsWithCabinet(reading.db)
    .select(['slot.id', 'cabinet.name as cabinetName', 'position', 'onHand', 'held'])
    .where(slotInScope(reading.scope))
    .orderBy('slot.id')
    .execute();

  const differences = slots.flatMap((slot): Difference[] => {
    const ledger = balances.get(slot.id) ?? { onHand: 0, held: 0 };
    const figure = (['onHand', 'held'] as const).find((name) => slot[name] !== ledger[name]);
    if (!figure) return [];
    return [
      {
        kind: 'slotQuantity',
        id: slot.id,
        subject: slotLabel(slot),
        recorded: String(slot[figure]),
        ledger: String(ledger[figure]),
      },
    ];
  });
  return { count: slots.length, differences };
}

/** A tool must be where its latest movement left it. */
async function checkTools(reading: Reading) {
  const { db, scope, t } = reading;
  const tools = db
    .selectFrom('tool')
    .leftJoin('movement', (join) =>
      join.on('movement.id', '=', sql<number>`(select max("movementId") from "movementTool" where "toolId" = tool.id)`),
    )
    .where((eb) => scope.filter(eb.ref('movement.orgId'), eb.ref('movement.holderId')));
  const { count } = await tools.select((eb) => eb.fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  const strays = await tools
    .select(['tool.id', 'code', 'status', 'place', 'placeId', 'toStatus', 'toPlace', 'toPlaceId'])
    .where((eb) =>
      eb.or([
        eb('status', 'is distinct from', eb.ref('toStatus')),
        eb('place', 'is distinct from', eb.ref('toPlace')),
        eb('placeId', 'is distinct from', eb.ref('toPlaceId')),
      ]),
    )
    .orderBy('tool.id')
    .execute();

  const nameOf = await placeNamer(
    reading,
    strays.flatMap((tool) => [[tool.place, tool.placeId] as const, [tool.toPlace, tool.toPlaceId] as const]),
  );
  const statusOf = (status: ToolStatus | null) => (status ? t(toolStatuses.label(status)) : '');
  const differences = strays.flatMap((tool) => {
    const found: Difference[] = [];
    const about = { id: tool.id, subject: tool.code };
    if (tool.place !== tool.toPlace || tool.placeId !== tool.toPlaceId) {
      found.push({
        kind: 'toolPlace',
        ...about,
        recorded: nameOf(tool.place, tool.placeId),
        ledger: nameOf(tool.toPlace, tool.toPlaceId),
      });
    }
    if (tool.status !== tool.toStatus)
      found.push({ kind: 'toolStatus', ...about, recorded: statusOf(tool.status), ledger: statusOf(tool.toStatus) });
    return found;
  });
  return { count, differences };
}

/** A movement must list as many tools as its quantity says. */
async function checkMovements(reading: Reading) {
  const movements = visibleMovements(reading);
  const lines = sql<number>`(select count(*) from "movementTool" where "movementId" = movement.id)`;
  const { count } = await movements.select((eb) => eb.fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  const uneven = await movements
    .select(['id', 'quantity', lines.as('lines')])
    .where('quantity', '!=', lines)
    .orderBy('id')
    .execute();
  const differences = uneven.map(({ id, quantity, lines: listed }): Difference => {
    return {
      kind: 'movementQuantity',
      id,
      subject: reading.t('stock.movement', { id }),
      recorded: String(quantity),
      ledger: String(listed),
    };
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
    return { checkedAt: reading.now, slots: slots.count, tools: tools.count, movements: movements.count, differences };
  },
  { apart: true },
);
