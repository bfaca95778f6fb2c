import type { Updateable } from 'kysely';
import { channels } from '@shared/alarms/channels';
import type { ChannelWay } from '@shared/alarms/deliveries';
import type { Services, Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import type { Db, Row, Tables } from '@server/core/db/schema';
import { preparedWrite, read } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import type { SecretKey } from '@server/core/secret-key';
import { endSecretAlarm, unreadableWays } from './channel-secrets';

const channelOf = (db: Db, way: ChannelWay) => db.selectFrom('channel').selectAll().where('way', '=', way);

async function save(
  work: Work,
  way: ChannelWay,
  version: number | null | undefined,
  change: (before: Row<'channel'>) => Updateable<Tables['channel']>,
) {
  const { tx, now, changed } = work;
  const before = await channelOf(tx, way).forNoKeyUpdate().executeTakeFirstOrThrow();
  await saveEdit(tx, 'channel', { id: before.id, version }, change(before));
  await endSecretAlarm(work, way);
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

/** A secret that is left empty stays as it is stored. One that cannot be read may stay only while its channel is off. */
function toStore(key: SecretKey, enabled: number, field: string, given: string, stored: string) {
  if (given) return key.encrypt(given);
  if (enabled && key.decrypt(stored) === undefined) throw new Refusal('channel.error.enterAgain', {}, { field });
  return stored;
}

const withKey = async <Form>({ services }: { services: Services }, form: Form) => ({
  ...form,
  key: services.secretKey,
});

export const channelEndpoints = [
  read(channels.get, async ({ db }) => {
    const unreadable = await unreadableWays(db);
    async function shown(way: ChannelWay) {
      const { secret, webhook: _, ...channel } = await channelOf(db, way).executeTakeFirstOrThrow();
      return { ...channel, signed: secret !== '', unreadable: unreadable.includes(way) };
    }
    return { email: await shown('email'), wecom: await shown('wecom'), dingtalk: await shown('dingtalk') };
  }),

  preparedWrite(
    channels.saveMail,
    (preparation, form) => withKey(preparation, form),
    (work, { key, version, password, ...form }) =>
      save(work, 'email', version, (before) => {
        if (!form.account) return { ...form, secret: '' };
        // A stored password goes only where it was meant to go. Otherwise any editor could have it sent to them.
        const unchanged = (['host', 'port', 'security', 'account'] as const).every(
          (name) => form[name] === before[name],
        );
        if (!password && !unchanged) throw new Refusal('channel.error.needsPassword', {}, { field: 'password' });
        return { ...form, secret: toStore(key, form.enabled, 'password', password, before.secret) };
      }),
  ),

  preparedWrite(
    channels.saveGroup,
    (preparation, form) => withKey(preparation, form),
    (work, { key, way, version, enabled, signed, ...given }) =>
      save(work, way, version, (before) => {
        const webhook = toStore(key, enabled, 'webhook', given.webhook, before.webhook);
        if (!webhook) throw new Refusal('channel.error.needsWebhook', {}, { field: 'webhook' });
        if (signed && way !== 'dingtalk') throw new Refusal('channel.error.notSigned', {}, { field: 'signed' });
        const sameRobot = !given.webhook || given.webhook === key.decrypt(before.webhook);
        const secret = signed ? toStore(key, enabled, 'secret', given.secret, sameRobot ? before.secret : '') : '';
        if (signed && !secret) throw new Refusal('channel.error.needsSecret', {}, { field: 'secret' });
        return { enabled, webhook, secret, host: given.webhook ? new URL(given.webhook).host : before.host };
      }),
  ),
];
