import { fromEnvelope, toRequest, type Envelope } from '@shared/core/api/request';
import { apiBase, type Received } from '@shared/core/api/route';
import type { Call } from './provision';

/** Calls a server's JSON routes. A refusal is thrown with its message. */
export const apiAt =
  (server: string, token = ''): Call =>
  async (route, input) => {
    const { url, body } = toRequest(route, input);
    const envelope = await fetch(server + apiBase + url, {
      method: route.method,
      headers: { 'accept-language': 'en', 'content-type': 'application/json', authorization: `Bearer ${token}` },
      body: body && JSON.stringify(body),
    })
      .then((response) => response.json() as Promise<Envelope>)
      .catch(() => Promise.reject(new Error(`No toolcrib server answers at ${server}.`)));
    if (envelope.code !== 200) throw new Error(envelope.msg ?? `${route.path} failed.`);
    return fromEnvelope(route, envelope) as Received<typeof route>;
  };
