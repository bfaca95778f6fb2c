// What the console shows to whom. The server decides what is allowed.
import { administratorRole, holds } from './permissions';

const defaultRole = 'ROLE_DEFAULT';

/** Either one of `anyOf` or all of `allOf`. */
export type Needed<Name extends string> =
  | { anyOf: readonly Name[]; allOf?: never }
  | { allOf: readonly Name[]; anyOf?: never };

function meets<Name extends string>({ anyOf, allOf }: Needed<Name>, has: (name: Name) => boolean): boolean {
  const names = anyOf ?? allOf;
  // All of nothing would let everybody in.
  if (!names?.length) throw new Error('A guard needs a list of at least one role or permission');
  return anyOf ? names.some(has) : names.every(has);
}

export const rolesOf = (roles: readonly string[] | null | undefined) => (roles?.length ? roles : [defaultRole]);

export const hasPermissions = (held: readonly string[], needed: Needed<string>) =>
  meets(needed, (permission) => holds(held, permission));

export const hasRoles = (held: readonly string[] | null | undefined, needed: Needed<string>) =>
  meets(needed, (role) => rolesOf(held).some((own) => own === administratorRole || own === role));
