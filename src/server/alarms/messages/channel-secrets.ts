// A channel's password, webhook address and signing secret are stored encrypted.
import type { ChannelWay } from '@shared/alarms/deliveries';
import { jobActor } from '@server/core/auth/actor';
import type { Services, Work } from '@server/core/context';
import type { Database } from '@server/core/db/database';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import type { SecretKey } from '@server/core/secret-key';
import { transact } from '@server/core/transact';
import { endAlarm, ongoing, raiseAlarm } from '../episodes';

type Channel = Row<'channel'>;

const kind = 'channelSecret';
const asJob = { actor: jobActor('secrets'), anyClock: true };

const allChannels = (db: Db) => db.selectFrom('channel').selectAll().orderBy('id');

function decrypted(key: SecretKey, channel: Channel): Channel | undefined {
  const [webhook, secret] = [key.decrypt(channel.webhook), key.decrypt(channel.secret)];
  return webhook === undefined || secret === undefined ? undefined : { ...channel, webhook, secret };
}

/** The channels whose secrets some server could not read. The alarm is the record, so every replica answers alike. */
export async function unreadableWays(db: Db) {
  return (await ongoing(db).select('subject').where('kind', '=', kind).execute()).map(({ subject }) => subject);
}

export const endSecretAlarm = (work: Work, way: ChannelWay) => endAlarm(work, kind, way);

async function reportUnreadable({ log }: Services, work: Work, { way, host, secret }: Channel) {
  log.error({ way }, "this server's key cannot read a channel's secrets: enter them again, or set --secret-key");
  const lost = { key: `channel.secretsOf.${way === 'dingtalk' && secret ? 'signedDingtalk' : way}` } as const;
  const cause = { key: 'channel.unreadable', params: { lost } } as const;
  await raiseAlarm(work, { kind, subject: way, objectName: host, facts: { cause } });
  work.changed('message');
}

/** The channel with its secrets in the clear, to send with. If this server cannot read them, it raises the alarm. */
export async function readableChannel(services: Services, stored: Channel) {
  const channel = decrypted(services.secretKey, stored);
  if (!channel)
    await transact(services, asJob, async (work) => {
      // They may have been entered again just now.
      const latest = await allChannels(work.tx).where('id', '=', stored.id).forNoKeyUpdate().executeTakeFirstOrThrow();
      if (latest.version === stored.version) await reportUnreadable(services, work, stored);
    });
  return channel;
}

/** Encrypts with `key` whatever is stored in the clear or under the key that it replaces. */
export const adoptSecrets = (database: Database, key: SecretKey) =>
  database.write(async (tx) => {
    for (const channel of await allChannels(tx).forNoKeyUpdate().execute()) {
      const [webhook, secret] = [key.adopt(channel.webhook), key.adopt(channel.secret)];
      if (webhook !== channel.webhook || secret !== channel.secret)
        await tx.updateTable('channel').set({ webhook, secret }).where('id', '=', channel.id).execute();
    }
  });

/**
 * Runs when a server starts, before any backup. Commands such as `admin` leave it out, since they are often run without
 * the server's key.
 */
export async function protectSecrets(services: Services) {
  const { database, secretKey, log } = services;
  const stored = await allChannels(database.reader).execute();
  if (stored.every(({ webhook, secret }) => !webhook && !secret)) return;

  // With nowhere to keep a key, the factory still starts and its messages still go out.
  const noKey = await adoptSecrets(database, secretKey).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    log.error(error.params, 'secrets stay unencrypted, since the key file cannot be written: set --secret-key');
    return { key: error.key, params: error.params };
  });
  await transact(services, asJob, async (work) => {
    for (const channel of await allChannels(work.tx).forNoKeyUpdate().execute()) {
      if (channel.enabled && !decrypted(secretKey, channel)) await reportUnreadable(services, work, channel);
      else await endSecretAlarm(work, channel.way);
    }
    await (noKey ? raiseAlarm(work, { kind, subject: 'key', facts: { cause: noKey } }) : endAlarm(work, kind, 'key'));
  });
}
