import type { Work } from '@server/core/context';
import { requireNoHistory } from '@server/core/db/history';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { keepingAnAdministrator } from '../rights/grants';
import { endSessions } from '../access/credentials';
import { isSelf, managedUser } from './user-changes';
import { hooksOf } from '@server/core/module';

declare module '@server/core/module' {
  interface Hooks {
    /** Refuses, saying what to settle first, while the user still has something in hand. */
    beforeRemoveUser: (work: Work, user: Row<'user'>) => Promise<void>;
  }
}

const mostListed = 10;

/** The first few of the things that a refusal names. */
export const shortList = ({ t }: Work, items: string[]) =>
  (items.length > mostListed ? [...items.slice(0, mostListed), '…'] : items).join(t('common.separator'));

/** Only an account that has left no history can go. Any other is disabled instead. */
export const removeUser = (work: Work, id: number) =>
  keepingAnAdministrator(work, async () => {
    const { tx } = work;
    const user = await managedUser(work, id);
    const name = user.nickName;
    if (isSelf(work, id)) throw new Refusal('user.error.removeSelf');
    for (const hook of hooksOf(work, 'beforeRemoveUser')) await hook(work, user);
    await requireNoHistory(work, 'user', { id, name });

    await endSessions(work, user);
    await tx
      .deleteFrom('image')
      .where('key', '=', user.avatar.split('/').at(-1) ?? '')
      .where('uploadedBy', '=', id)
      .execute();
    await tx.deleteFrom('user').where('id', '=', id).execute();
    work.changed('user', { orgId: user.orgId, ownerId: id });
  });
