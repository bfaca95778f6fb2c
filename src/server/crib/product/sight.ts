// A product's page gathers what many lists show. It tells of a piece only as far as one of them would tell the caller.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { Route } from '@shared/core/api/route';
import { withAncestors } from '@shared/core/tree';
import { counterSearch } from '@shared/crib/counter-search';
import { records } from '@shared/crib/records';
import { regrinding } from '@shared/crib/regrinding';
import { putBackStatuses, returns } from '@shared/crib/returns';
import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { productStock } from '@shared/stock/product-stock';
import { slotViews } from '@shared/stock/slots';
import { stores } from '@shared/stock/stores';
import { toolBoard } from '@shared/stock/tool-board';
import { issuableStatuses, parkedStatuses, stockStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import { can } from '@server/core/auth/actor';
import { Scope } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import { anyOf } from '@server/core/db/text-search';
import { isClaimed, toolInScope } from '@server/stock/ledger/piles';
import { holdsReturns, slotInScope } from '@server/stock/slots/slot-access';
import { coversFactory, orgTree, routeScope } from '@server/system/access/data-scope';

type Test = Expression<SqlBool>;

export const hasStatus = (statuses: readonly ToolStatus[]) => sql<SqlBool>`tool.status in (${sql.join(statuses)})`;

/** The tests are for a query on `toolsWithPlace`. */
export async function sightOf({ db, actor }: Reading) {
  const scopeOf = async (route: Route) => (can(actor, route.permission) ? routeScope(db, actor, route) : new Scope([]));
  const shownBy = async (route: Route, test: Test = sql`1 = 1`) =>
    sql<SqlBool>`(${toolInScope(await scopeOf(route))} and ${test})`;

  const slots = await scopeOf(slotViews.inside);
  const isServed = actor.orgId !== null && can(actor, counterSearch.find.permission);
  const serving = new Scope(isServed ? withAncestors(await orgTree(db), actor.orgId ?? 0) : []);
  const inRegrinding = await shownBy(regrinding.list, hasStatus(['grinding', 'repaired']));
  const onBoard = await shownBy(toolBoard.list);

  const inFull = anyOf([
    await shownBy(records.list),
    await shownBy(slotViews.inside, sql`tool.place = 'slot' and ${slotInScope(slots)}`),
    await shownBy(stores.list, sql`tool.place = 'storeroom' and ${hasStatus(stockStatuses)}`),
    await shownBy(tools.holdings, hasStatus(['inUse'])),
    await shownBy(tools.mine, sql`tool.status = 'inUse' and tool."holderId" = ${actor.id}`),
    await shownBy(storage.list, hasStatus(parkedStatuses)),
    await shownBy(returns.list, anyOf([hasStatus(putBackStatuses), holdsReturns])),
    inRegrinding,
    // What the counter offers from a self-service storeroom.
    sql`(storeroom."selfService" = 1 and storeroom.enabled = 1 and ${serving.filter(sql`storeroom."orgId"`)}
      and ${hasStatus(issuableStatuses)} and ${isClaimed} = 0)`,
  ]);

  return {
    slots,
    inFull,
    /** The tool board names who is using a tool, but not since when. */
    place: anyOf([inFull, sql`(${onBoard} and tool.status = 'inUse')`]),
    grinder: inRegrinding,
    number: anyOf([inFull, onBoard, await shownBy(productStock.list, hasStatus(stockStatuses))]),
    isWhole:
      (await coversFactory(db, await scopeOf(toolBoard.list))) ||
      (await coversFactory(db, await scopeOf(records.list))),
  };
}
