import { sql } from 'kysely';
import { addressRange } from '@shared/core/addresses';
import type { Translate } from '@shared/core/i18n/messages';
import { online } from '@shared/system/online';
import type { Reading } from '@server/core/context';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import { longestSession, revokeSessions } from '../access/sessions';
import { logSignIn } from '../access/sign-in-log';
import { requireMayManage } from '../rights/grants';
import { withWithheld } from '../rights/withheld';

/** Where Bowser's name is not the one that the list shows. */
const shortNames: Record<string, string> = { 'Microsoft Edge': 'Edge', 'Chrome OS': 'ChromeOS' };
/** The browsers inside office chat apps, which Bowser takes for WeChat and Chrome. */
const chatApps: Record<string, string> = { wxwork: 'WeCom', DingTalk: 'DingTalk' };

async function describeUserAgent(userAgent: string, t: Translate) {
  const { default: Bowser } = await import('bowser');
  const { browser, os } = Bowser.parse(userAgent || '-');
  const [, chatApp = '', version = browser.version] = /(wxwork|DingTalk)\/(\d+)/.exec(userAgent) ?? [];
  const { name = '' } = browser;
  const isKnown = version && Object.values(Bowser.BROWSER_MAP).includes(name);
  const named = `${chatApps[chatApp] ?? shortNames[name] ?? name} ${version?.split('.')[0]}`;
  return {
    browser: name === 'Electron' ? t('online.desktopApp') : isKnown ? named : t('online.otherProgram'),
    os: os.name ? (shortNames[os.name] ?? os.name) : t('online.unknown'),
  };
}

function locationOf(ip: string, t: Translate) {
  const range = addressRange(ip);
  if (range === 'loopback') return t('online.place.server');
  if (range === 'private' || range === 'uniqueLocal' || range === 'linkLocal') return t('online.place.local');
  return ip && t('online.place.outside');
}

const tokenId = sql<string>`cast("session".id as text)`;

const liveSessions = ({ db, now, scope }: Reading) =>
  db
    .selectFrom('session')
    .innerJoin('user', 'user.id', 'session.userId')
    .where('session.expiresAt', '>', now)
    .where('session.expiresAt', '<=', now + longestSession)
    .where('user.enabled', '=', 1)
    .where(scope.filter(sql.ref('user.orgId'), sql.ref('user.id')));

const rows = listing(
  online.list,
  {
    query: (reading) =>
      liveSessions(reading)
        .innerJoin('org', 'org.id', 'user.orgId')
        .select([tokenId.as('tokenId'), 'userName', 'nickName', 'org.name as deptName'])
        .select(['user.id as userId', 'org.id as deptId'])
        .select(['ip as ipaddr', 'userAgent', 'session.createdAt as loginTime']),
    order: ['loginTime desc', 'tokenId desc'],
  },
  async (sessions, reading) =>
    Promise.all(
      (await withWithheld(reading, sessions, ['monitor:online:forceLogout'])).map(
        async ({ userAgent, ...session }) => ({
          ...session,
          ...(await describeUserAgent(userAgent, reading.t)),
          loginLocation: locationOf(session.ipaddr, reading.t),
        }),
      ),
    ),
);

export const onlineEndpoints = [
  ...rows.endpoints(online.export),

  write(online.signOut, async (work, input) => {
    const { sessionId, ip, ...user } = found(
      await liveSessions(work)
        .select(['session.id as sessionId', 'ip', 'user.id', 'user.orgId', 'userName', 'nickName'])
        .where(tokenId, '=', input.tokenId)
        .executeTakeFirst(),
    );
    await requireMayManage(work, user);
    await revokeSessions(work, user, 'forcedOut', (eb) => eb('id', '=', sessionId));
    await logSignIn(work.tx, { client: { ip }, now: work.now }, user, 'forcedOut');
  }),
];
