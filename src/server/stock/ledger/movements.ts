import { sql, type SqlBool } from 'kysely';
import type { Reading } from '@server/core/context';

export const visibleMovements = ({ db, scope }: Reading) =>
  db.selectFrom('movement').where((eb) => scope.filter(eb.ref('movement.orgId'), eb.ref('movement.holderId')));

/** A movement that is neither a void nor voided. Figures that count actions count these. */
export const notVoided = sql<SqlBool>`(movement."reversesId" is null
  and not exists (select 1 from movement as reversal where reversal."reversesId" = movement.id))`;
