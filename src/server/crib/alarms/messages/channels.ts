import type { Updateable } from 'kysely';
import { channels } from '@shared/crib/channels';
import type { ChannelWay } from '@shared/crib/delivery-ways';
import type { Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import type { Db, Row, Tables } from '@server/core/db/schema';
import { read, write } from '@server/core/http/endpoint';
import { Refusal } from '@server/core/refusal';

const channelOf = (db: Db, way: ChannelWay) => db.selectFrom('channel').selectAll().where('way', '=', way);

async function save(
  { tx, now, changed }: Work,
  way: ChannelWay,
  version: number | null | undefined,
  change: (before: Row<'channel'>) => Updateable<Tables['channel']>,
) {
  const before = await channelOf(tx, way).forNoKeyUpdate().executeTakeFirstOrThrow();
  await saveEdit(tx, 'channel', { id: before.id, version }, change(before));
  // What was waiting for the old settings to work need not sit out its back-off.
  await tx
    .updateTable('delivery')
    .set({ nextAt: now })
    .where((eb) => eb.and({ way, status: 'waiting' }))
    .where('nextAt', '>', now)
    .execute();
  changed('message');
  changed('delivery');
}

export const channelEndpoints = [
  read(channels.get, async ({ db }) => {
    async function shown(way: ChannelWay) {
      const { secret, webhook: _, ...channel } = await channelOf(db, way).executeTakeFirstOrThrow();
      return { ...channel, signed: secret !== '' };
    }
    return { email: await shown('email'), wecom: await shown('wecom'), dingtalk: await shown('dingtalk') };
  }),

  write(channels.saveMail, (work, { version, password, ...form }) =>
    save(work, 'email', version, (before) => {
      if (!form.account) return { ...form, secret: '' };
      // A stored password goes only where it was meant to go. Otherwise any editor could have it sent to them.
      const unchanged = (['host', 'port', 'security', 'account'] as const).every((key) => form[key] === before[key]);
      if (!password && !unchanged) throw new Refusal('channel.error.needsPassword', {}, { field: 'password' });
      return { ...form, secret: password || before.secret };
    }),
  ),

  write(channels.saveGroup, (work, { way, version, enabled, signed, ...given }) =>
    save(work, way, version, (before) => {
      const webhook = given.webhook || before.webhook;
      if (!webhook) throw new Refusal('channel.error.needsWebhook', {}, { field: 'webhook' });
      if (signed && way !== 'dingtalk') throw new Refusal('channel.error.notSigned', {}, { field: 'signed' });
      const secret = signed ? given.secret || (webhook === before.webhook ? before.secret : '') : '';
      if (signed && !secret) throw new Refusal('channel.error.needsSecret', {}, { field: 'secret' });
      return { enabled, webhook, secret, host: new URL(webhook).host };
    }),
  ),
];
