import { administratorRole } from '@shared/core/permissions';
import type { HeldRole } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import type { HasModules } from '@server/core/module';
import { declaredPermissions, readyRoles, rolesGranting } from '../declarations';

/** A factory's own role counts as the ready one whose rights are most like its own, if the two share at least half. */
function readyRoleLike(program: HasModules, { key, permissions }: HeldRole): string | undefined {
  if (readyRoles.some((ready) => ready === key)) return key;
  const all = declaredPermissions(program).map(({ permission }) => ({
    held: permissions.has(permission),
    grantedTo: rolesGranting(program, permission),
  }));
  return readyRoles
    .filter((ready) => ready !== administratorRole)
    .map((ready) => {
      const ofEither = all.filter(({ held, grantedTo }) => held || grantedTo.includes(ready));
      const ofBoth = ofEither.filter(({ held, grantedTo }) => held && grantedTo.includes(ready));
      return { ready, likeness: ofBoth.length / ofEither.length };
    })
    .filter(({ likeness }) => likeness >= 0.5)
    .sort((a, b) => b.likeness - a.likeness)[0]?.ready;
}

/** The key of the page, among `listed`, where the user's work is. Of several roles, the first in the list of roles decides. */
export async function startPageOf(reading: Reading, listed: readonly (string | null)[]) {
  const { db, actor, modules } = reading;
  const ready = actor.roles.map((role) => readyRoleLike(reading, role)).find(Boolean);
  for (const { role, page, when } of modules.flatMap(({ startPages = [] }) => startPages))
    if (role === ready && listed.includes(page) && (!when || (await when(db)))) return page;
  return undefined;
}
