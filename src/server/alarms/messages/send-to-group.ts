import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { connect } from 'node:tls';
import * as z from 'zod';
import type { Row } from '@server/core/db/schema';
import { redacted, type Failure, type Letter, type Sender } from './letter';

/** Both answer HTTP 200 whatever happened, with the outcome in the body. */
const reply = z.object({
  errcode: z.union([z.number(), z.string().min(1)]).transform(Number),
  errmsg: z.string().catch(''),
});

/** "Busy", then WeCom's and DingTalk's codes for too many messages. */
const transientCodes = [-1, 45009, 45033, 130101, 410100];

/** DingTalk's code for an organization that has used up its allowance of robot messages. */
const quotaCode = 90030;

/** WeCom takes 2,048 bytes, and a character has four at most. */
const mostCharacters = 500;
const longestReply = 10_000;

function bodyOf(way: Row<'channel'>['way'], { subject, text }: Letter, phones: string[]) {
  // Full-width signs, so that a name or a note cannot mention anyone or become a link.
  const plain = `${subject}\n${text}`.replaceAll('@', '＠').replaceAll('<', '＜');
  const content = Array.from(plain).slice(0, mostCharacters).join('');
  if (way === 'wecom') return { msgtype: 'text', text: { content, mentioned_mobile_list: phones } };
  // DingTalk shows a mention where the number stands in the text.
  const mentions = phones.map((phone) => `@${phone}`).join(' ');
  return { msgtype: 'text', text: { content: `${content}\n${mentions}` }, at: { atMobiles: phones, isAtAll: false } };
}

function signedUrl({ webhook, secret }: Row<'channel'>, now: number) {
  const url = new URL(webhook);
  if (!secret) return url;
  url.searchParams.set('timestamp', String(now));
  url.searchParams.set('sign', createHmac('sha256', secret).update(`${now}\n${secret}`).digest('base64'));
  return url;
}

async function answerOf(response: IncomingMessage) {
  let text = '';
  for await (const chunk of response.setEncoding('utf8')) if ((text += String(chunk)).length > longestReply) break;
  try {
    return reply.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

async function failureOf(response: IncomingMessage, channel: Row<'channel'>): Promise<Failure | undefined> {
  const status = response.statusCode ?? 0;
  const answer = await answerOf(response);
  const params = { host: channel.host, status };
  if (status >= 300 && status < 400) return { cause: { key: 'delivery.cause.redirect', params }, permanent: true };
  if (status >= 400 || !answer) return { cause: { key: 'delivery.cause.badReply', params } };
  const { errcode, errmsg } = answer;
  if (errcode === 0) return undefined;
  const detail = redacted(`${errcode} ${errmsg}`, channel);
  if (errcode === quotaCode) return { cause: { key: 'delivery.cause.quota', params: { detail } } };
  return {
    cause: { key: 'delivery.cause.refused', params: { ...params, detail } },
    permanent: !transientCodes.includes(errcode),
  };
}

export const sendToGroup: Sender = async (channel, letter, phones, { now, signal, dialer }) => {
  let socket: Socket | undefined;
  try {
    const url = signedUrl(channel, now);
    const secure = url.protocol === 'https:';
    const host = url.hostname.replace(/^\[|\]$/g, '');
    socket = await dialer.open(host, Number(url.port || (secure ? 443 : 80)), signal);
    if (secure)
      socket = connect({ socket, host, servername: isIP(host) ? undefined : host, secureContext: dialer.trusted() });
    const posting = request({
      createConnection: () => socket,
      method: 'POST',
      path: url.pathname + url.search,
      headers: { host: url.host, 'content-type': 'application/json; charset=utf-8', 'user-agent': 'toolcrib' },
      signal,
    });
    posting.on('error', () => undefined).end(JSON.stringify(bodyOf(channel.way, letter, phones)));
    const [response] = (await once(posting, 'response')) as [IncomingMessage];
    return await failureOf(response, channel);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const detail = redacted(code ?? message, channel);
    return { cause: { key: 'delivery.cause.unreachable', params: { host: channel.host, detail } } };
  } finally {
    socket?.destroy();
  }
};
