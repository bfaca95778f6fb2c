import type { ModuleNames } from '../permissions';

/** What a pushed event can say has changed. A read route lists the topics that make its answer stale. */
export type Topic = ModuleNames[keyof ModuleNames]['topics'][number];
