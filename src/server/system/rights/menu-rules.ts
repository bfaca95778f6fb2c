// What must be true of the menu after a change to one entry.
import { inLanguage, languages } from '@shared/core/i18n/languages';
import type { RefusalKey } from '@shared/core/i18n/messages';
import { withAncestors, withDescendants } from '@shared/core/tree';
import { isLink } from '@shared/system/menus';
import type { HasModules } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { declaredPermissions, type MenuEntry } from '../declarations';
import { permissionsOn, type Entry } from './grants';

/** The console and the server answer these before they look at the menu. */
const reservedPaths =
  /^\/(api|assets|connect|login|register|bind|auth-redirect|redirect|kiosk|401|404|user\/profile)(\/|$)/;

const menuPageKey: MenuEntry['key'] = 'menus';

const refusal = (key: RefusalKey, field: string, params = {}) => new Refusal(key, params, { field });

/** Pages link to one another by path, so a built-in entry's place is as fixed as what it opens. */
const fixedFields = {
  type: 'menuType',
  parentId: 'parentId',
  path: 'path',
  component: 'component',
  permissions: 'perms',
};

export function requireBuiltInKept(before: Entry, after: Entry) {
  if (!before.builtInKey) return;
  for (const [column, field] of Object.entries(fixedFields) as [keyof Entry, string][])
    if (before[column] !== after[column]) throw refusal('menuEntry.error.fixed', field);
}

function requireComplete(program: HasModules, entry: Entry) {
  const known = declaredPermissions(program).map(({ permission }) => permission);
  const { type, path, component } = entry;
  const unknown = permissionsOn(entry).find((permission) => !known.includes(permission));
  if (unknown && !entry.builtInKey)
    throw refusal('menuEntry.error.unknownPermission', 'perms', { permission: unknown });
  if (type === 'F') {
    if (!entry.permissions) throw refusal('menuEntry.error.noPermission', 'perms');
  } else if (isLink(path)) {
    if (/\s/.test(path) || !URL.canParse(path)) throw refusal('menuEntry.error.address', 'path');
  } else {
    if (!/^\/?[\w-]+(\/[\w-]+)*$/.test(path)) throw refusal('menuEntry.error.path', 'path');
    if (type === 'C' && !component) throw refusal('menuEntry.error.noComponent', 'component');
  }
}

/** Buttons go under a page; everything else under a directory or at the top. A link has nothing below it. */
function fitsUnder(child: Entry, parent: Entry | undefined) {
  if (!parent) return child.type !== 'F';
  return !isLink(parent.path) && parent.type === (child.type === 'F' ? 'C' : 'M');
}

function requirePlace(entries: readonly Entry[], entry: Entry) {
  const parent = entries.find(({ id }) => id === entry.parentId);
  if (entry.parentId !== null && !parent) throw refusal('common.error.choiceGone', 'parentId');
  if (parent && withDescendants(entries, entry.id).includes(parent.id)) throw refusal('common.error.cycle', 'parentId');
  if (!fitsUnder(entry, parent))
    throw refusal(entry.type === 'F' ? 'menuEntry.error.needsPage' : 'menuEntry.error.needsDirectory', 'parentId');
  if (entries.some((child) => child.parentId === entry.id && !fitsUnder(child, entry)))
    throw refusal('menuEntry.error.typeWithChildren', 'menuType');
}

const nameFields = { 'zh-CN': 'menuName', 'zh-TW': 'menuNameTw', en: 'menuNameEn' };

function requireOwnName(entries: readonly Entry[], entry: Entry, before: Entry | undefined) {
  const siblings = entries.filter(({ id, parentId }) => parentId === entry.parentId && id !== entry.id);
  for (const language of languages) {
    const nameOf = ({ nameZh, nameTw, nameEn }: Entry) => inLanguage(language, nameZh, nameTw, nameEn);
    const name = nameOf(entry);
    if (before?.parentId === entry.parentId && nameOf(before) === name) continue;
    if (siblings.some((sibling) => nameOf(sibling) === name))
      throw refusal('menuEntry.error.sameName', nameFields[language], { name });
  }
}

/** As the console joins them. It ignores letter case. */
function fullPath(entries: readonly Entry[], { path, parentId }: Entry): string {
  const parent = entries.find(({ id }) => id === parentId);
  return (path.startsWith('/') ? path : `${parent ? fullPath(entries, parent) : ''}/${path}`).toLowerCase();
}

function requireOwnPaths(entries: readonly Entry[], entry: Entry) {
  const moved = withDescendants(entries, entry.id);
  const routed = entries
    .filter(({ type, path }) => type !== 'F' && !isLink(path))
    .map((one) => ({ id: one.id, path: fullPath(entries, one) }));
  for (const { id, path } of routed.filter((one) => moved.includes(one.id))) {
    if (reservedPaths.test(path) || routed.some((other) => other.path === path && other.id !== id))
      throw refusal('menuEntry.error.samePath', 'path', { path });
  }
}

/** It is the only place where a hidden or disabled entry can be brought back. */
function requireMenuPage(entries: readonly Entry[], entry: Entry) {
  const page = entries.find(({ builtInKey }) => builtInKey === menuPageKey);
  if (!page || !withAncestors(entries, page.id).includes(entry.id)) return;
  if (!entry.enabled || !entry.visible) throw refusal('menuEntry.error.lockOut', entry.enabled ? 'visible' : 'status');
}

/** `entries` is the menu as it would be, with `entry` in it. */
export function requireValidEntry(program: HasModules, entries: readonly Entry[], entry: Entry, before?: Entry) {
  requirePlace(entries, entry);
  requireComplete(program, entry);
  requireOwnName(entries, entry, before);
  // An upgrade may have given a built-in directory the address that the entry already had.
  const staysPut = before?.parentId === entry.parentId && before.path === entry.path && before.type === entry.type;
  if (!entry.builtInKey && !staysPut) requireOwnPaths(entries, entry);
  requireMenuPage(entries, entry);
}
