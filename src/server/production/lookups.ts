import { sql } from 'kysely';
import { openProductionOrderStatuses } from '@shared/production/flow';
import { productionLookups } from '@shared/production/lookups';
import { listed } from '@server/core/lists/filters';
import { serveOptions } from '@server/core/lists/options';
import { defectEntries, defectLabel } from './lots/lot-rows';
import { followedOrders } from './queues';

export const productionLookupEndpoints = [
  serveOptions(productionLookups.parts, ({ db }) =>
    db
      .selectFrom('part')
      .select(['id as value', 'name as label', 'initials as terms', 'enabled'])
      .select(sql<string>`trim("drawingNumber" || ' ' || revision)`.as('hint')),
  ),
  serveOptions(productionLookups.defects, (reading) =>
    defectEntries(reading)
      .select(['dictEntry.id as value', 'dictEntry.value as terms', 'dictEntry.enabled', sql<string>`''`.as('hint')])
      .select(defectLabel(reading).as('label')),
  ),
  serveOptions(
    productionLookups.orders,
    (reading) =>
      followedOrders(reading)
        .select(['productionOrder.id as value', 'productionOrder.code as label', 'part.name as hint'])
        .select(sql<string>`part.initials || ' ' || part."drawingNumber"`.as('terms'))
        .select((eb) =>
          eb
            .case()
            .when('productionOrder.status', 'in', openProductionOrderStatuses)
            .then(1)
            .else(0)
            .end()
            .as('enabled'),
        ),
    () => [listed('label')],
  ),
];
