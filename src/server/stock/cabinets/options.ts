import { cabinets } from '@shared/stock/cabinets';
import type { Db } from '@server/core/db/schema';
import { serveOptions } from '@server/core/lists/options';
import { slotInScope } from '../slots/slot-access';

const candidates = (db: Db) =>
  db
    .selectFrom('cabinet')
    .select(['id as value', 'name as label', 'serialNumber as hint', 'initials as terms', 'enabled']);

export const cabinetOptionEndpoints = [
  // A cabinet is offered to anyone who may see one of its slots.
  serveOptions(cabinets.options, ({ db, scope }) =>
    candidates(db).where((eb) =>
      eb.exists(
        eb
          .selectFrom('slot')
          .select('slot.id')
          .whereRef('slot.cabinetId', '=', 'cabinet.id')
          .where('slot.retired', '=', 0)
          .where(slotInScope(scope)),
      ),
    ),
  ),
  serveOptions(cabinets.mainOptions, ({ db, scope }) =>
    candidates(db)
      .where('type', '=', 'main')
      .where((eb) => scope.filter(eb.ref('orgId'))),
  ),
];
