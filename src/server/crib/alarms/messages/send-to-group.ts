import { createHmac } from 'node:crypto';
import * as z from 'zod';
import type { Row } from '@server/core/db/schema';
import { quoted, type Failure, type Letter, type Sender } from './letter';

/** Both answer HTTP 200 whatever happened, with the outcome in the body. */
const reply = z.object({
  errcode: z.union([z.number(), z.string().min(1)]).transform(Number),
  errmsg: z.string().catch(''),
});

/** "Busy", then WeCom's and DingTalk's codes for too many messages. */
const passingCodes = [-1, 45009, 45033, 130101, 410100];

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

async function answerOf({ body }: Response) {
  let text = '';
  for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? [])
    if ((text += chunk).length > longestReply) break;
  try {
    return reply.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

async function failureOf(response: Response, channel: Row<'channel'>): Promise<Failure | undefined> {
  const { status, ok } = response;
  const answer = await answerOf(response);
  const params = { host: channel.host, status };
  if (status >= 300 && status < 400) return { cause: { key: 'delivery.cause.redirect', params }, lasting: true };
  if (!ok || !answer) return { cause: { key: 'delivery.cause.badReply', params } };
  const { errcode, errmsg } = answer;
  if (errcode === 0) return undefined;
  const detail = quoted(`${errcode} ${errmsg}`, channel);
  return {
    cause: { key: 'delivery.cause.refused', params: { ...params, detail } },
    lasting: !passingCodes.includes(errcode),
  };
}

export const sendToGroup: Sender = async (channel, letter, phones, { now, signal }) => {
  try {
    const response = await fetch(signedUrl(channel, now), {
      method: 'POST',
      headers: { 'content-type': 'application/json; charset=utf-8' },
      body: JSON.stringify(bodyOf(channel.way, letter, phones)),
      redirect: 'manual',
      signal,
    });
    return await failureOf(response, channel);
  } catch (error) {
    const { message, cause } = error as Error & { cause?: { code?: string; message?: string } };
    const detail = quoted(cause?.code ?? cause?.message ?? message, channel);
    return { cause: { key: 'delivery.cause.unreachable', params: { host: channel.host, detail } } };
  }
};
