import { profile } from '@shared/system/profile';
import type { Work } from '@server/core/context';
import { lockRow, saveEdit } from '@server/core/db/rows';
import { initialsOf } from '@server/core/db/text-search';
import { read, write } from '@server/core/endpoint';
import { storeImage } from '../images';
import { describeUser } from '../session/signed-in';
import { requireFreeIdentity, requirePhone } from './accounts';

/** The user's other windows follow through `rights`, and lists of users through `user`. */
function announce({ actor, changed }: Work) {
  for (const topic of ['rights', 'user'] as const) changed(topic, { orgId: actor.orgId, ownerId: actor.id });
}

export const profileEndpoints = [
  read(profile.get, async (reading) => {
    const data = await describeUser(reading);
    return { data, roleGroup: data.roles.map((role) => role.roleName).join(','), postGroup: '' };
  }),

  write(profile.edit, async (work, { nickName, ...given }) => {
    const user = await lockRow(work.tx, 'user', work.actor.id);
    const contact = { phone: given.phonenumber ?? user.phone, email: given.email ?? user.email };
    requirePhone(work, contact.phone, user.phone);
    await requireFreeIdentity(work, contact, user.id);
    const initials = await initialsOf(nickName);
    await saveEdit(work.tx, 'user', user, { ...contact, nickName, initials, sex: given.sex ?? user.sex });
    announce(work);
  }),

  write(profile.changeAvatar, async (work, { avatarfile }) => {
    const { tx, actor } = work;
    const user = await lockRow(tx, 'user', actor.id);
    const imgUrl = await storeImage(work, avatarfile);
    await saveEdit(tx, 'user', user, { avatar: imgUrl });
    // Pictures live in the database, so the one replaced would otherwise weigh on every backup.
    await tx
      .deleteFrom('image')
      .where('key', '=', user.avatar.split('/').at(-1) ?? '')
      .where('uploadedBy', '=', user.id)
      .execute();
    announce(work);
    return { imgUrl };
  }),
];
