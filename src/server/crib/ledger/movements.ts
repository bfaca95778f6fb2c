import { sql, type SqlBool } from 'kysely';
import { movements } from '@shared/crib/movements';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { placeNamer } from './place-names';

export const visibleMovements = ({ db, scope }: Reading) =>
  db.selectFrom('movement').where((eb) => scope.filter(eb.ref('movement.orgId'), eb.ref('movement.holderId')));

/** A movement that is neither a void nor voided. Figures that count actions count these. */
export const stands = sql<SqlBool>`(movement."reversesId" is null
  and not exists (select 1 from movement as reversal where reversal."reversesId" = movement.id))`;

const ledger = listing(
  movements.list,
  {
    query: (reading) =>
      visibleMovements(reading)
        .innerJoin('product', 'product.id', 'movement.productId')
        .innerJoin('org', 'org.id', 'movement.orgId')
        .leftJoin('user as holder', 'holder.id', 'movement.holderId')
        .selectAll('movement')
        .select([
          'product.productName',
          'product.specification',
          'org.name as orgName',
          'holder.nickName as holderName',
        ]),
    order: [['id', 'desc']],
  },
  async (rows, reading) => {
    const nameOf = await placeNamer(
      reading,
      rows.flatMap((row) => [[row.fromPlace, row.fromPlaceId] as const, [row.toPlace, row.toPlaceId] as const]),
    );
    return rows.map((row) =>
      Object.assign(row, {
        fromName: nameOf(row.fromPlace, row.fromPlaceId),
        toName: nameOf(row.toPlace, row.toPlaceId),
      }),
    );
  },
);

export const movementEndpoints = ledger.endpoints(movements.export);
