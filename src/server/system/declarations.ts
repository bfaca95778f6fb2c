// What a module can add to the menu, the rights, the jobs and the dictionaries.
import { sql } from 'kysely';
import type { ValueOf } from '@shared/core/api/choices';
import type { KeysUnder, Message, MessageKey } from '@shared/core/i18n/messages';
import type { Permission, Subject } from '@shared/core/permissions';
import type { tagStyles } from '@shared/system/dictionaries';
import type { ConfinedCaller } from '@shared/system/pairing';
import type { Services } from '@server/core/context';
import type { Db, Tables } from '@server/core/db/schema';
import type { HasModules } from '@server/core/module';
import type { RunInWorker } from '@server/core/worker/queue';

declare module '@server/core/module' {
  interface Module {
    /** An entry that a database lacks is added when the server starts. */
    menu?: readonly MenuEntry[];
    /** Where a ready role's work is. Of several, the first that the user has counts, the lowest layer's first. */
    startPages?: readonly { role: ReadyRole; page: MenuEntry['key']; when?: (db: Db) => Promise<boolean> }[];
    /** What the ready roles start with. A subject by itself stands for all its actions. */
    grants?: Partial<Record<ReadyRole, readonly (Permission | Subject)[]>>;
    /** When a subject is new to a factory, each role that may edit the other gets the actions that it has on that one. */
    inheritedGrants?: Partial<Record<Subject, Subject>>;
    /** What a paired device or a supplier's user holds. A worker at a counter keeps only these of their own permissions. */
    pairedGrants?: Partial<Record<ConfinedCaller, readonly Permission[]>>;
    /** A role that holds any permission matching `by` also holds `permission`, and sees its page. */
    impliedPermissions?: readonly { permission: Permission; by: RegExp }[];
    tasks?: readonly Task[];
    /** Each is installed once, so that one that an administrator deletes stays deleted. */
    dictionaries?: ReadyDictionaries;
  }
}

/** A table and one of its columns. */
export type Column = { [Table in keyof Tables]: [Table, keyof Tables[Table] & string] }[keyof Tables];

/** The roles that a new factory starts with. The administrator's needs no grants: it holds everything. */
export const readyRoles = [
  'admin',
  'supervisor',
  'attendant',
  'operator',
  'planner',
  'inspector',
  'storekeeper',
] as const;
export type ReadyRole = (typeof readyRoles)[number];

/** A page, or without `component` a directory: a group of entries, or an entry with views. */
export interface MenuEntry {
  /** Also the key of its title. It never changes, since a database knows the entry by it. */
  key: KeysUnder<'menu'>;
  /** Its directory, or null at the top. Moving an entry that databases already have takes a migration. */
  under: MenuEntry['key'] | null;
  sort: number;
  /** A page's is its whole address, so that it can move to another directory. */
  path: string;
  /** The sidebar shows this directory as one entry, and its pages as that entry's views. */
  hasViews?: boolean;
  /** Until this holds, the page is left out of the sidebar and the search. Its address still opens it. */
  listedIf?: (db: Db) => Promise<boolean>;
  /** A supplier's user has these pages and no others. They are left out of everyone else's sidebar. */
  forSuppliers?: boolean;
  /** One of the names in the sidebar's icon table. */
  icon?: string;
  /** The name by which the console knows the page. */
  component?: string;
  /** What opens the page. The subject's other actions become its buttons. */
  permission?: Permission;
  /** Further subjects whose actions are buttons on this page. */
  buttons?: Subject[];
}

export const page = (
  key: MenuEntry['key'],
  [under, sort]: [MenuEntry['under'], number],
  path: string,
  component: string,
  permission: Permission,
  more?: Pick<MenuEntry, 'icon' | 'buttons' | 'listedIf' | 'forSuppliers'>,
): MenuEntry => ({ key, under, sort, path, component, permission, ...more });

type DictionaryEntry = [value: string, label: MessageKey, style?: ValueOf<typeof tagStyles>];
export type ReadyDictionaries = Partial<Record<KeysUnder<'dictionary.ready'>, DictionaryEntry[]>>;

export interface TaskContext {
  services: Services;
  /** When the run began, by a clock that agreed with the books. Ages count from this, since the clock may leap meanwhile. */
  now: number;
  /** For a long read, which must stay off the server's own thread. */
  runInWorker: RunInWorker;
  /** Aborted when the server stops. */
  signal: AbortSignal;
  /** The job's argument, for a task that declares `days`. */
  days: number;
}

/** Something that a job can run. */
export interface Task {
  /** Also the key of its texts. Every factory gets a job for it, once. */
  name: KeysUnder<'job.task'>;
  /** Its place in the list of tasks. */
  sort: number;
  /** Resolves to what the job log should say. A `Refusal` fails the run, and is logged as the cause. */
  run: (context: TaskContext) => Promise<Message>;
  /** The schedule of the job that a factory is given for it. */
  cron: string;
  /** Needed, for the whole factory, to set it up or run it: a job must not do what its maker may not. */
  permission?: Permission;
  /** Takes an age in days. */
  days?: { usual: number; least: number };
}

const bySort = (a: { sort: number }, b: { sort: number }) => a.sort - b.sort;

export const builtInMenuOf = ({ modules }: HasModules) => modules.flatMap(({ menu = [] }) => menu).sort(bySort);
export const tasksOf = ({ modules }: HasModules) => modules.flatMap(({ tasks = [] }) => tasks).sort(bySort);
export const impliedPermissionsOf = ({ modules }: HasModules) => modules.flatMap((one) => one.impliedPermissions ?? []);
export const pairedGrantsOf = ({ modules }: HasModules, caller: ConfinedCaller) =>
  modules.flatMap(({ pairedGrants }) => pairedGrants?.[caller] ?? []);

/** Every permission, as `subject:action`. */
export const declaredPermissions = ({ modules }: HasModules) =>
  modules
    .flatMap(({ permissions = {} }) => Object.entries(permissions))
    .flatMap(([subject, actions]) =>
      actions.map((action) => ({ subject, action, permission: `${subject}:${action}` })),
    );

export const rolesGranting = ({ modules }: HasModules, permission: string) =>
  modules
    .flatMap(({ grants = {} }) => Object.entries(grants))
    .filter(([, grants]) => grants.some((grant) => grant === permission || permission.startsWith(`${grant}:`)))
    .map(([role]) => role);

/** In a query, a built-in row's text by its `key` column, or else `otherwise`. So a list can be searched and sorted by it. */
export function byKey<Value extends string | null = string>(
  texts: readonly (readonly [key: string, text: Value])[],
  otherwise: unknown,
) {
  const cases = texts.map(([key, text]) => sql`when ${key} then ${text}`);
  return sql<Value>`case "key" ${sql.join(cases, sql` `)} else ${otherwise} end`;
}
