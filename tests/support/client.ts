import { fromEnvelope, toRequest } from '@shared/core/api/request';
import type { Received, Route, Sent } from '@shared/core/api/route';

export type Fetch = (path: string, init: RequestInit) => Promise<Response>;

/** Calls routes as a program would. `call` resolves to the output; `attempt` to the whole envelope, refusal or not. */
export function clientOver(send: Fetch, token?: string) {
  function request(route: Route, input = {}, headers = {}) {
    const { url, body } = toRequest(route, input);
    const init = {
      method: route.method,
      headers: { 'accept-language': 'en', ...(token && { authorization: `Bearer ${token}` }), ...headers },
    };
    if (!body || body instanceof URLSearchParams) return send(`/api${url}`, { ...init, body });
    if (route.body !== 'multipart') {
      return send(`/api${url}`, {
        ...init,
        headers: { 'content-type': 'application/json', ...init.headers },
        body: JSON.stringify(body),
      });
    }
    const form = new FormData();
    for (const [name, value] of Object.entries(body)) form.set(name, value as Blob);
    return send(`/api${url}`, { ...init, body: form });
  }

  const attempt = async (route: Route, input = {}, headers = {}) => (await request(route, input, headers)).json();

  async function call<R extends Route>(route: R, input?: Sent<R>, headers = {}) {
    const envelope = await attempt(route, input, headers);
    if (envelope.code !== 200)
      throw Object.assign(new Error(`${route.method} ${route.path}: ${envelope.msg}`), envelope);
    return fromEnvelope(route, envelope) as Received<R>;
  }

  async function download(route: Route, input = {}, headers = {}) {
    const response = await request(route, input, headers);
    if (response.headers.get('content-type') === 'application/json')
      throw new Error(`${route.path}: ${await response.text()}`);
    return Buffer.from(await response.arrayBuffer());
  }

  return { token, request, attempt, call, download };
}

export type Client = ReturnType<typeof clientOver>;
