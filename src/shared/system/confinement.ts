// All that a paired device, or a worker at a self-service counter, can reach. Whatever is not named here is refused,
// even a route that takes no permission.
import { routeKey, type Route } from '../core/api/route';
import { wall } from '../boards/wall';
import { counter } from '../crib/counter';
import { tools } from '../crib/tools';
import type { Permission } from '../core/permissions';
import { productionLookups } from '../production/lookups';
import { productionPlans } from '../production/plans';
import { reporting } from '../production/reporting';
import { machineOptions } from '../plant/machines';
import { session } from './session';

const confinedTo = (permissions: Permission[], routes: Route[]) => ({
  permissions,
  routes: new Set(routes.map(routeKey)),
});

export const confinements = {
  screen: confinedTo(['kanban:wall:view'], [wall, session.events]),
  /** It only signs workers in, which is a public route. */
  counter: confinedTo([], []),
  /** Of these permissions, a worker has those that their own roles give. */
  worker: confinedTo(
    [
      'cutter:counter:view',
      'cutter:tool:take',
      'cutter:tool:return',
      'cutter:tool:park',
      'cutter:tool:takeAgain',
      'production:output:report',
    ],
    [
      session.info,
      counter.scan,
      counter.whose,
      counter.held,
      tools.take,
      tools.return,
      tools.park,
      tools.takeAgain,
      machineOptions,
      productionLookups.orders,
      productionPlans.running,
      productionPlans.mine,
      productionPlans.sheet,
      reporting.report,
    ],
  ),
};
