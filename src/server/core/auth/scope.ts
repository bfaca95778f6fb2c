import { sql, type Expression, type SqlBool } from 'kysely';
import { Refusal } from '../refusal';

/** Whose a row is. */
export interface Ownership {
  orgId: number | null;
  ownerId?: number | null;
}

/** The rows that one caller may reach with one permission. */
export class Scope {
  /** Set once a handler has asked, which the route wrapper insists on. */
  consulted = false;

  constructor(
    /** Null is every organization. */
    readonly orgIds: readonly number[] | null,
    /** The caller, if their own rows count wherever those belong. */
    readonly ownerId: number | null = null,
  ) {}

  get isEverything() {
    this.consulted = true;
    return this.orgIds === null;
  }

  /** Equal for callers who see the same rows. */
  get key() {
    return this.orgIds ? `${this.orgIds.join(',')}/${this.ownerId}` : 'all';
  }

  covers({ orgId, ownerId }: Ownership): boolean {
    if (this.isEverything) return true;
    return (orgId !== null && !!this.orgIds?.includes(orgId)) || (this.ownerId !== null && ownerId === this.ownerId);
  }

  require(row: Ownership) {
    if (!this.covers(row)) throw new Refusal('common.error.outOfScope', {}, { code: 403 });
  }

  /** The same test, for a `where`. */
  filter(orgId: Expression<number | null>, ownerId?: Expression<number | null>): Expression<SqlBool> {
    if (this.isEverything) return sql<SqlBool>`1 = 1`;
    const inOrgs = this.orgIds?.length ? sql`${orgId} in (${sql.join(this.orgIds)})` : sql`1 = 0`;
    return ownerId && this.ownerId !== null
      ? sql<SqlBool>`(${inOrgs} or ${ownerId} = ${this.ownerId})`
      : sql<SqlBool>`${inOrgs}`;
  }
}

export const everything = () => new Scope(null);
