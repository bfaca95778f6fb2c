import type { KeysUnder } from './i18n/messages';

/** The names that a module brings. */
export interface Names {
  /** The actions of each subject. Each has a label in the `action` messages, and becomes a button of the subject's page. */
  permissions: Record<string, readonly KeysUnder<'action'>[]>;
  topics: readonly string[];
}

/** Each module adds its `Names` in its `module.ts`, with `declare module`, so that a misspelt one does not compile. */
export interface ModuleNames {}

/** What a pushed event can say has changed. A read route lists the topics that make its answer stale. */
export type Topic = ModuleNames[keyof ModuleNames]['topics'][number];

export const resourceActions = ['list', 'query', 'add', 'edit', 'remove', 'export'] as const;

type Declared = ModuleNames[keyof ModuleNames]['permissions'];
type SubjectsIn<Own> = Own extends unknown ? keyof Own & string : never;

export type Subject = SubjectsIn<Declared>;
type ActionOf<S extends Subject> = Extract<Declared, Record<S, readonly string[]>>[S][number];
export type Permission = { [S in Subject]: `${S}:${ActionOf<S>}` }[Subject];

/** The subjects that have all the actions of a plain resource. */
export type ResourcePermissions = {
  [S in Subject]: (typeof resourceActions)[number] extends ActionOf<S> ? S : never;
}[Subject];

export const everyPermission = '*:*:*';
export const administratorRole = 'admin';

export const holds = (held: readonly string[], permission: string) =>
  held.includes(everyPermission) || held.includes(permission);
