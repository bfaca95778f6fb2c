import { sql } from 'kysely';
import type { Difference } from '@shared/stock/stock-check';
import { toolStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import type { Reading } from '@server/core/context';
import { placeNamer } from '../ledger/place-names';

export const inYuan = (fen: number | null) => (fen === null ? '' : (fen / 100).toFixed(2));

const latestMovement = sql<number>`(select max("movementId") from "movementTool" where "toolId" = tool.id)`;

/** A void carries the cost of what it reverses, so a tool's cost is that of its latest movement that still stands. */
const standingCost = sql<number>`coalesce((
  select kept.cost from "movementTool" as kept join movement as entry on entry.id = kept."movementId"
  where kept."toolId" = tool.id and entry."reversesId" is null
    and not exists (select 1 from movement as reversal where reversal."reversesId" = entry.id)
  order by kept."movementId" desc limit 1
), line.cost)`;

/** Only a tool that is with a person has its holder in the ledger's place. */
const ledgerHolder = sql<number | null>`case when "toPlace" = 'person' then "toPlaceId" else tool."holderId" end`;

/** A tool must be as its latest movement left it. */
export async function checkTools(reading: Reading) {
  const { db, scope, t } = reading;
  const tools = db
    .selectFrom('tool')
    .leftJoin('movement', (join) => join.on('movement.id', '=', latestMovement))
    .where((eb) => scope.filter(eb.ref('movement.orgId'), eb.ref('movement.holderId')));
  const { count } = await tools.select((eb) => eb.fn.countAll<number>().as('count')).executeTakeFirstOrThrow();

  const strays = await tools
    .leftJoin('movementTool as line', (join) =>
      join.onRef('line.movementId', '=', 'movement.id').onRef('line.toolId', '=', 'tool.id'),
    )
    .innerJoin('product', 'product.id', 'tool.productId')
    .leftJoin('product as booked', 'booked.id', 'movement.productId')
    .select(['tool.id', 'code', 'status', 'place', 'placeId', 'tool.holderId', 'tool.cost', 'product.materialCode'])
    .select([
      'toStatus',
      'toPlace',
      'toPlaceId',
      standingCost.as('bookedCost'),
      'booked.materialCode as bookedMaterialCode',
      ledgerHolder.as('bookedHolderId'),
    ])
    .where((eb) =>
      eb.or([
        eb('status', 'is distinct from', eb.ref('toStatus')),
        eb('place', 'is distinct from', eb.ref('toPlace')),
        eb('placeId', 'is distinct from', eb.ref('toPlaceId')),
        eb('tool.holderId', 'is distinct from', ledgerHolder),
        eb('tool.productId', 'is distinct from', eb.ref('movement.productId')),
        eb('tool.cost', 'is distinct from', standingCost),
      ]),
    )
    .orderBy('tool.id')
    .execute();

  const nameOf = await placeNamer(
    reading,
    strays.flatMap(
      (tool) =>
        [
          [tool.place, tool.placeId],
          [tool.toPlace, tool.toPlaceId],
          ['person', tool.holderId],
        ] as const,
    ),
  );
  const statusOf = (status: ToolStatus | null) => (status ? t(toolStatuses.label(status)) : '');

  const differences = strays.flatMap((tool) => {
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
