import type { Topic, Names } from '@shared/core/permissions';
import type { Work } from './context';
import type { Endpoint } from './endpoint';

/**
 * The effects that run upward. A module adds a hook's type here, with `declare module`, and calls it inside its
 * transaction. Higher modules implement it in their `module.ts`.
 */
export interface Hooks {
  /** At the end of every action, with the topics that it has changed. For what follows from its outcome as a whole. */
  beforeCommit: (work: Work, topics: ReadonlySet<string>) => Promise<void>;
}

/** What a module adds to the program. `system/declarations.ts` adds menu entries, grants and tasks. */
export interface Module extends Partial<Names> {
  endpoints: readonly Endpoint[];
  hooks?: Partial<Hooks>;
  /** Topics that the server changes by itself. They are no bookings, so a fast clock that dated only these stops nobody. */
  upkeepTopics?: readonly Topic[];
}

/** Every context has the modules, from the lowest layer to the highest. */
export interface HasModules {
  modules: readonly Module[];
}

/** A hook's implementations, the lowest layer's first. */
export const hooksOf = <Name extends keyof Hooks>({ modules }: HasModules, name: Name) =>
  modules.flatMap(({ hooks }) => (hooks?.[name] ? [hooks[name]] : [])) as Hooks[Name][];

export const endpointsOf = ({ modules }: HasModules) => modules.flatMap(({ endpoints }) => endpoints);
export const topicsOf = ({ modules }: HasModules) => modules.flatMap(({ topics = [] }) => topics) as Topic[];
