import type { Generated } from 'kysely';

/** A column that an insert may leave out. */
export type Defaulted<T> = Generated<T>;

export interface Identified {
  id: Generated<number>;
}

/** A row that people edit. Each edit raises `version`, so that an edit based on an older one can be refused. */
export interface Editable extends Identified {
  version: Generated<number>;
}
