// What a module adds to the console, and how the others reach it without importing it.
import { useEffect, useState, type ComponentType } from 'react';
import type { Access } from '@shared/core/api/route';
import type { KeysUnder } from '@shared/core/i18n/messages';
import type { Permission } from '@shared/core/permissions';
import type { FoundKind, Hit } from '@shared/system/find';

/** Each module adds its pages here, with `declare module`. */
export interface ModulePages {}

/** The name by which a link knows a page. */
export type PageKey = { [Name in keyof ModulePages]: keyof ModulePages[Name] }[keyof ModulePages];

/**
 * The places where a page shows what higher modules add, such as panels or row actions. The page adds the type here,
 * with `declare module`, and reads them with `useExtensions`. Higher modules give theirs in their `module.ts`.
 */
export interface Extensions {}

export interface LinkTarget {
  to: PageKey;
  /** What the page's list starts with. One that the page's path names, such as `:id`, goes into the path. */
  filters?: Record<string, string | number | boolean | null | undefined>;
  /** In place of the page's own, where the link is for one view or action of it. */
  permission?: Access;
}

/** Where the search box and a scan lead, for one kind of record. */
interface FoundPages {
  /** By default the record's own page, from `records`. */
  one?: (hit: Hit) => LinkTarget;
  /** The list of all that match. */
  all?: (text: string) => LinkTarget;
}

interface Page {
  /** Its name in the menu. */
  component: string;
  /** Where the built-in menu or a static route puts it. It may hold `:name` parts. */
  path: string;
  permission: Permission | 'signedIn';
  load: () => Promise<{ default: ComponentType }>;
}

/** The things that have a page of their own. Each module adds its kinds here, with `declare module`. */
export interface RecordKinds {}
export type RecordKind = keyof RecordKinds;

interface RecordPageOf {
  /** Its path has `:id`. */
  to: PageKey;
  /** Who gets a link, where that is not everyone who may open the page. */
  permission?: Access;
  /** What rows call such a record. With `holder` here, a column `holderName` links to the row's `holderId`. */
  roles: readonly string[];
}

export interface Module {
  records?: Partial<Record<RecordKind, RecordPageOf>>;
  found?: Partial<Record<FoundKind, FoundPages>>;
  pages: Record<string, Page>;
  /** The pages that exist whatever the server's menu holds, with their titles. Their `:name` parts match digits only. */
  staticRoutes?: Partial<Record<PageKey, KeysUnder<'route.title'>>>;
  extensions?: { [Name in keyof Extensions]?: () => Promise<Extensions[Name]> };
}

/** `Module` checks `load`. Checked here, `PageKey` would depend on the pages that use it, which is circular. */
export function page<Load>(component: string, path: string, permission: Page['permission'], load: Load) {
  return { component, path, permission, load };
}

let wired: readonly Module[] = [];

let kinds: readonly (RecordPageOf & { kind: RecordKind })[] = [];

export function wireModules(modules: readonly Module[]) {
  wired = modules;
  kinds = modules.flatMap(({ records = {} }) =>
    Object.entries(records).map(([kind, record]) => ({ ...record, kind: kind as RecordKind })),
  );
}

export const recordKinds = () => kinds;

/** Empty for a kind that only a newer server knows. */
export const foundPagesOf = (kind: FoundKind): FoundPages =>
  wired.find(({ found }) => found?.[kind])?.found?.[kind] ?? {};

export function pageOf(key: PageKey): Page {
  const found = wired.find(({ pages }) => key in pages)?.pages[key];
  if (!found) throw new Error(`No wired module has the page ${key}`);
  return found;
}

/** So that a page that opens again has them at once. */
const loaded = new Map<keyof Extensions, unknown[]>();

/** What higher modules add in one place, the lowest layer's first. Undefined until their code has loaded. */
export function useExtensions<Name extends keyof Extensions>(name: Name) {
  const [outcome, setOutcome] = useState<{ all?: unknown[]; error?: unknown }>({ all: loaded.get(name) });
  useEffect(() => {
    Promise.all(wired.flatMap(({ extensions }): Promise<unknown> | [] => extensions?.[name]?.() ?? [])).then(
      (all) => {
        loaded.set(name, all);
        setOutcome({ all });
      },
      (error: unknown) => setOutcome({ error }),
    );
  }, [name]);
  if (outcome.error) throw outcome.error;
  return outcome.all as Extensions[Name][] | undefined;
}
