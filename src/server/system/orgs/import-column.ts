// The column that names an organization in an imported sheet.
import type { Route } from '@shared/core/api/route';
import { anyText } from '@shared/core/api/values';
import { orgs } from '@shared/system/orgs';
import { can } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';
import { folded, standsForNothing } from '@server/core/excel/tidy';
import { parseInput } from '@server/core/http/parse';
import { column, type ImportColumns, type Options } from '@server/core/imports/columns';
import { lookupOf, onlyMatch } from '@server/core/imports/lookup';
import type { Line, Sheet } from '@server/core/imports/sheet';
import { Refusal } from '@server/core/refusal';
import { companyOf, routeScope } from '../access/data-scope';
import { addOrg } from './orgs';

/** More than this is a column that was taken for the wrong thing. */
const mostCreated = 500;

// In an ERP's list the "organization" is the company, so a department beside it says more.
const usualHeaders = `部门, 部门名称, 所属部门, 所在部门, 部门全称, 行政部门, 任职部门, 部门别, 车间, 车间名称,
  所属车间, 所在车间, 课别, Department, Department name, Dept, Workshop, Organisation, 班组, 组织, Organization`;

/** `aliases` rank before the usual ones. */
export const orgColumn = <const O extends Options>(options: O) =>
  column.text(anyText(300), {
    hint: 'org',
    ...options,
    aliases: `${options.aliases ?? ''}, ${usualHeaders}`,
  });

/** By name, or with those above it where names repeat: `Plant 2/Milling`. */
async function orgLookup(db: Db) {
  const all = await db.selectFrom('org').selectAll().execute();
  const byId = new Map(all.map((org) => [org.id, org]));
  function pathsOf({ name, parentId }: Row<'org'>): string[] {
    const parent = byId.get(parentId ?? 0);
    return [name, ...(parent ? pathsOf(parent).map((above) => `${above}/${name}`) : [])];
  }
  return lookupOf(all, pathsOf);
}

const levelsOf = (path: string) => path.split(/\s*[/／\\>＞]\s*/).filter(Boolean);

/** Stands for a missing organization in a row that is not going to be saved. It differs from every stored one. */
const notCreated = 0;

/**
 * Reads a column's organizations, and creates the missing ones as the form would for this caller. The rows must be saved
 * with the `work` that it gives, whose scope takes in what has been created.
 */
export async function orgReader<C extends ImportColumns>(
  caller: Work,
  sheet: Sheet<C>,
  key: keyof C & string,
  route: Route,
) {
  const work = { ...caller };
  const { tx, actor } = work;
  const company = await companyOf(tx);
  /** Where a row belongs that names no organization. */
  const home = actor.orgId ?? company;
  const top = caller.scope.covers({ orgId: company }) ? company : home;
  const created: string[] = [];
  let lookup = await orgLookup(tx);

  function typedIn(line: Line<C>) {
    const value: unknown = line.values[key];
    return typeof value === 'string' && !standsForNothing.test(value) ? value : '';
  }
  const paths = [...new Set(sheet.all.map(typedIn))].map(levelsOf).filter((levels) => levels.length > 1);
  const pathsTo = Map.groupBy(paths, (levels) => folded(levels.at(-1) ?? ''));

  async function create(parentId: number, deptName: string) {
    const scope = await routeScope(tx, actor, orgs.add);
    const form = parseInput(orgs.add, { parentId, deptName, orderNum: created.length + 1 }, work);
    const id = await addOrg({ ...work, scope }, form);
    created.push(deptName);
    lookup = await orgLookup(tx);
    work.scope = await routeScope(tx, actor, route);
    if (!work.scope.covers({ orgId: id }) || !(await routeScope(tx, actor, orgs.add)).covers({ orgId: id }))
      throw new Refusal('org.error.outOfReach');
    return id;
  }

  async function createPath(line: Line<C>, value: string) {
    if (!can(actor, 'system:dept:add')) return line.refuse(key, 'excel.error.orgNotCreated', { value });
    // A plain name is the one whose whole path another row gives, whichever row comes first.
    const [fuller, other] = pathsTo.get(folded(value)) ?? [];
    const levels = fuller && !other ? fuller : levelsOf(value);
    const pathTo = (level: number) => levels.slice(0, level + 1).join('/');
    const known = levels.findLastIndex((_, level) => lookup(pathTo(level)).length > 0);
    if (created.length + levels.length - known - 1 > mostCreated)
      throw new Refusal('excel.error.tooManyOrgs', { limit: mostCreated });

    let id = known < 0 ? top : onlyMatch(line, key, pathTo(known), lookup(pathTo(known)))?.id;
    for (const name of levels.slice(known + 1)) {
      const parentId = id;
      id = parentId && (await line.attempt(() => create(parentId, name), key));
    }
    return id;
  }

  /** The id of the organization that a row names, if it names one. `stored` is the row's record, if that exists. */
  async function orgOf(line: Line<C>, stored?: { orgId: number | null }) {
    const value = typedIn(line);
    if (levelsOf(value).length === 0) return undefined;
    const found = lookup(value).length > 0 ? lookup(value) : lookup(levelsOf(value).join('/'));
    if (found.length > 0) return onlyMatch(line, key, value, found, stored?.orgId)?.id;
    return stored && !sheet.updates ? notCreated : createPath(line, value);
  }

  return { work, home, orgOf, noteCreated: () => sheet.noteNames('orgs', created) };
}
