import { extname } from 'node:path';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { headers, type Route } from '@shared/core/api/route';
import { pickLanguage } from '@shared/core/i18n/languages';
import { wallClock } from '@shared/core/time';
import type { RequestContext } from '../context';
import type { Refusal } from '../refusal';
import { translators } from '../translate';

export function languageOf(request: FastifyRequest) {
  const { 'accept-language': accepted = '', 'content-language': content = '' } = request.headers;
  return pickLanguage(`${accepted},${content}`.split(','));
}

// Bytes, so that Fastify adds no charset: some clients tell an error from a file by this exact type.
const sendJson = (reply: FastifyReply, body: object) =>
  reply.type('application/json').send(Buffer.from(JSON.stringify(body)));

const documentTypes: Record<string, string> = { '.png': 'image/png', '.jpg': 'image/jpeg', '.pdf': 'application/pdf' };

function sendFile(
  reply: FastifyReply,
  route: Route,
  { name, bytes }: { name: string; bytes: Uint8Array },
  { now, settings }: RequestContext,
) {
  const type = documentTypes[extname(name)];
  if (type && route.permission === 'public')
    return reply.type(type).header('cache-control', 'private, max-age=31536000, immutable').send(bytes);

  const encode = (text: string) =>
    encodeURIComponent(text).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const stamp = wallClock(now, settings.timeZone).format('YYYYMMDDHHmmss');
  return reply
    .type(type ?? 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet')
    .header('content-security-policy', "default-src 'none'; sandbox")
    .header('content-disposition', `attachment; filename*=UTF-8''${encode(name)}`)
    .header(headers.fileName, encode(`${stamp}_${name}`))
    .send(bytes);
}

export function sendOutput(reply: FastifyReply, route: Route, output: unknown, context: RequestContext) {
  const success = { code: 200, msg: context.t('common.done') };
  if (route.reply === 'file') return sendFile(reply, route, output as { name: string; bytes: Uint8Array }, context);
  if (route.reply === 'rows') return sendJson(reply, { ...success, data: (output as { rows: unknown }).rows });
  if (route.reply === 'msg') return sendJson(reply, { ...success, msg: output });
  return sendJson(reply, route.reply === 'top' ? { ...success, ...(output as object) } : { ...success, data: output });
}

/** HTTP 200 for all but the health check: clients of this backend family read the body's code. */
export function sendRefusal(
  request: FastifyRequest,
  reply: FastifyReply,
  { key, params, details }: Refusal,
  status = 200,
) {
  const msg = translators[languageOf(request)](key, params);
  const fields = details.fields ?? (details.field ? { [details.field]: msg } : undefined);
  return sendJson(reply.code(status), { code: details.code ?? 400, msg, error: key, fields, data: details.data });
}
