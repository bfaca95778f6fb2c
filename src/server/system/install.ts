import type { Insertable } from 'kysely';
import type { MessageKey } from '@shared/core/i18n/messages';
import { withAncestors } from '@shared/core/tree';
import { builtInParameters } from '@shared/system/parameters';
import type { Services } from '@server/core/context';
import { exclusively, readMeta, writeMeta } from '@server/core/db/meta';
import { insertRow } from '@server/core/db/rows';
import type { Tx, Tables } from '@server/core/db/schema';
import type { HasModules } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { translators, inEveryLanguage } from '@server/core/translate';
import {
  readyRoles,
  builtInMenuOf,
  declaredPermissions,
  rolesGranting,
  type MenuEntry,
  type ReadyDictionaries,
} from './declarations';
import { installNumberRules } from './numbering/built-in-rules';

async function createFactory(tx: Tx, demo: boolean, createdAt: number) {
  const t = translators['zh-CN'];
  await writeMeta(tx, 'kind', demo ? 'demo' : 'factory');
  await writeMeta(tx, 'factoryId', crypto.randomUUID());
  await tx
    .insertInto('org')
    .values({ name: t('org.company'), createdAt })
    .execute();
  const roles = readyRoles.map((key, index) => ({
    key,
    name: t(`role.ready.${key}`),
    sort: index + 1,
  }));
  await tx
    .insertInto('role')
    .values(roles.map((role) => ({ ...role, dataScope: '1' as const, createdAt })))
    .execute();
}

async function installParameters(tx: Tx, createdAt: number) {
  const known = new Set((await tx.selectFrom('parameter').select('key').execute()).map(({ key }) => key));
  const missing = Object.values(builtInParameters).filter(({ key }) => !known.has(key));
  if (missing.length === 0) return;
  await tx
    .insertInto('parameter')
    .values(missing.map(({ key, initial }) => ({ key, name: '', value: initial, createdAt })))
    .execute();
}

type NewMenu = Omit<Insertable<Tables['menu']>, 'createdAt'> & { builtInKey: string };

/** The roles, the factory's own too, that get a new permission because of what they hold already. */
async function heirsOf({ modules }: HasModules, tx: Tx, permission = '') {
  const [subject, from] =
    modules
      .flatMap(({ inheritedGrants = {} }) => Object.entries(inheritedGrants))
      .find(([heir]) => permission.startsWith(`${heir}:`)) ?? [];
  if (!subject || !from) return [];
  const held = await tx
    .selectFrom('roleMenu')
    .innerJoin('menu', 'menu.id', 'roleMenu.menuId')
    .select(['roleId', 'permissions'])
    .where('menu.enabled', '=', 1)
    .execute();
  const holders = (needed: string) =>
    held.filter(({ permissions }) => permissions.split(',').includes(needed)).map(({ roleId }) => roleId);
  const editors = holders(`${from}:edit`);
  return holders(permission.replace(subject, from)).filter((id) => editors.includes(id));
}

/** A role that gets a new page may have had nothing yet in the directories above it. */
async function grantDirectories(tx: Tx, pageId: number, grants: readonly { roleId: number }[]) {
  if (grants.length === 0) return;
  const above = withAncestors(await tx.selectFrom('menu').select(['id', 'parentId']).execute(), pageId).slice(1);
  const rows = above.flatMap((menuId) => grants.map(({ roleId }) => ({ roleId, menuId })));
  if (rows.length === 0) return;
  await tx
    .insertInto('roleMenu')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** A new page for a permission that the factory has already goes to the roles that hold it, so nobody gains a right. */
async function holdersOf(tx: Tx, permission = '') {
  if (!permission) return undefined;
  const entries = await tx
    .selectFrom('menu')
    .leftJoin('roleMenu', 'roleMenu.menuId', 'menu.id')
    .select(['roleId', 'enabled'])
    .where('permissions', '=', permission)
    .execute();
  return entries.length > 0 ? entries.flatMap(({ roleId, enabled }) => (enabled && roleId) || []) : undefined;
}

/** Adds the built-in entries that the database lacks, and grants those to the ready roles. Existing ones keep any edits. */
async function installMenu(program: HasModules, tx: Tx, now: number) {
  const ids = new Map(
    (await tx.selectFrom('menu').select(['builtInKey', 'id']).execute()).map((row) => [row.builtInKey, row.id]),
  );
  const roles = await tx.selectFrom('role').select(['id', 'key']).execute();
  const builtIn = builtInMenuOf(program);
  const pagePermissions = new Set<string | undefined>(builtIn.map((entry) => entry.permission));
  const permissions = declaredPermissions(program);

  async function ensure(menu: NewMenu, grantedWith: readonly string[]): Promise<number> {
    const known = ids.get(menu.builtInKey);
    if (known) return known;
    const holders = await holdersOf(tx, menu.permissions);
    const id = await insertRow(tx, 'menu', { ...menu, createdAt: now });
    ids.set(menu.builtInKey, id);
    const keys = grantedWith.flatMap((permission) => rolesGranting(program, permission));
    const heirs = await heirsOf(program, tx, menu.permissions);
    const grants = roles
      .filter((role) => holders?.includes(role.id) ?? (keys.includes(role.key) || heirs.includes(role.id)))
      .map((role) => ({ roleId: role.id, menuId: id }));
    if (grants.length > 0) await tx.insertInto('roleMenu').values(grants).execute();
    if (menu.type === 'C') await grantDirectories(tx, id, grants);
    return id;
  }

  async function installButtons(parentId: number, subjects: readonly string[]) {
    const buttons = subjects.flatMap((subject) => permissions.filter((one) => one.subject === subject));
    for (const [index, { action, permission }] of buttons.entries()) {
      if (pagePermissions.has(permission)) continue;
      const names = inEveryLanguage(`action.${action}` satisfies MessageKey);
      await ensure(
        { builtInKey: permission, parentId, type: 'F', ...names, sort: index + 1, permissions: permission },
        [permission],
      );
    }
  }

  const permissionsUnder = (directory: MenuEntry['key']): string[] =>
    builtIn
      .filter(({ under }) => under === directory)
      .flatMap(({ key, permission }) => permission ?? permissionsUnder(key));

  async function installLevel(group: MenuEntry['under'], parentId: number | null) {
    for (const { key, sort, path, icon, component, permission, buttons = [] } of builtIn.filter(
      ({ under }) => under === group,
    )) {
      const menu = { builtInKey: key, parentId, sort, path, icon, component, permissions: permission, visible: 1 };
      const id = await ensure(
        { ...menu, type: component ? 'C' : 'M', ...inEveryLanguage(`menu.${key}`) },
        permission ? [permission] : permissionsUnder(key),
      );
      await installLevel(key, id);
      if (permission) await installButtons(id, [permission.replace(/:\w+$/, ''), ...buttons]);
    }
  }

  await installLevel(null, null);
}

/** These name the codes of our own system calls, for the stock RuoYi console, which takes its labels from them. */
export const systemCodes: ReadyDictionaries = {
  sys_user_sex: [
    ['0', 'profile.sex.0'],
    ['1', 'profile.sex.1'],
    ['2', 'profile.sex.2'],
  ],
  sys_normal_disable: [
    ['0', 'common.status.0', 'success'],
    ['1', 'common.status.1', 'danger'],
  ],
  sys_show_hide: [
    ['0', 'dictionary.label.shown', 'primary'],
    ['1', 'dictionary.label.hidden'],
  ],
  sys_yes_no: [
    ['Y', 'common.yes', 'primary'],
    ['N', 'common.no'],
  ],
  sys_job_status: [
    ['0', 'dictionary.label.scheduled', 'success'],
    ['1', 'dictionary.label.paused', 'warning'],
  ],
  sys_job_group: [
    ['DEFAULT', 'job.group.DEFAULT'],
    ['SYSTEM', 'job.group.SYSTEM'],
  ],
  sys_common_status: [
    ['0', 'dictionary.label.succeeded', 'success'],
    ['1', 'dictionary.label.failed', 'danger'],
  ],
  sys_oper_type: (['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'] as const).map((code) => [
    code,
    `operationLog.kind.${code}`,
  ]),
};

async function installDictionaries({ modules }: HasModules, tx: Tx, createdAt: number) {
  const ready = Object.assign(
    {},
    ...modules.map((one) => one.dictionaries),
    systemCodes,
  ) as Required<ReadyDictionaries>;
  for (const type of Object.keys(ready) as (keyof ReadyDictionaries)[]) {
    const mark = `dictionary ${type}`;
    if (await readMeta(tx, mark)) continue;
    await writeMeta(tx, mark, 'installed');

    const added = await tx
      .insertInto('dictType')
      .values({ type, ...inEveryLanguage(`dictionary.ready.${type}`), createdAt })
      .onConflict((conflict) => conflict.column('type').doNothing())
      .returning('id')
      .executeTakeFirst();
    if (!added) continue;
    const entries = ready[type].map(([value, label, listClass = 'default'], index) => {
      return { typeId: added.id, value, ...inEveryLanguage(label), listClass, sort: index + 1, createdAt };
    });
    await tx.insertInto('dictEntry').values(entries).execute();
  }
}

/** Runs at every start. It stamps a new database as a demo or a real one, and adds whatever built-in rows it lacks. */
export function install(services: Pick<Services, 'database' | 'modules'>, demo: boolean, now: number) {
  return exclusively(services.database, async (tx) => {
    const kind = await readMeta(tx, 'kind');
    if (!kind) await createFactory(tx, demo, now);
    else if ((kind === 'demo') !== demo) throw new Refusal(demo ? 'desktop.error.notADemo' : 'desktop.error.isADemo');

    await installParameters(tx, now);
    await installDictionaries(services, tx, now);
    await installNumberRules(services, tx, now);
    await installMenu(services, tx, now);
  });
}
