import { fromEnvelope, toRequest, type Envelope } from '@shared/core/api/request';
import { apiBase, headers, type Received, type Route, type Sent } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { ApiError } from '@renderer/api/error';
import { endSession, useNetwork, useSession } from './session';
import { t, useLanguage } from './texts';

const patience = { usual: 10_000, slow: 2 * minute };

export interface CallOptions {
  /** Nobody asked for it, so it does not keep the session alive. */
  background?: boolean;
  /** Sent in place of the session's. */
  token?: string;
  idempotencyKey?: string;
  signal?: AbortSignal;
}

// randomUUID is missing on a page served over plain HTTP.
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join('-');

export const commonHeaders = (token = useSession.getState().signedIn?.token): Record<string, string> => ({
  'accept-language': useLanguage.getState().language,
  ...(token && { authorization: `Bearer ${token}` }),
});

/** Gives the envelope, or a file's bytes. Anything else, such as a proxy's or a guest network's page, is no answer. */
async function transmit(route: Route, input: Record<string, unknown>, options: CallOptions) {
  const { url, body } = toRequest(route, input);
  const isJson = !!body && !(body instanceof URLSearchParams);
  const overdue = AbortSignal.timeout(patience[route.slow || route.reply === 'file' ? 'slow' : 'usual']);
  const response = await fetch(apiBase + url, {
    method: route.method,
    body: isJson ? JSON.stringify(body) : body,
    signal: options.signal ? AbortSignal.any([options.signal, overdue]) : overdue,
    headers: {
      ...commonHeaders(options.token),
      ...(isJson && { 'content-type': 'application/json' }),
      ...(route.method !== 'GET' && { [headers.idempotencyKey]: options.idempotencyKey ?? newKey() }),
      ...(options.background && { [headers.background]: '1' }),
    },
  });
  if (response.ok && response.headers.has(headers.fileName)) {
    const name = decodeURIComponent(response.headers.get(headers.fileName) ?? '');
    return { code: 200, data: { name, bytes: new Uint8Array(await response.arrayBuffer()) } };
  }
  const envelope = (await response.json()) as Envelope;
  if (envelope.code === undefined) throw new TypeError('The reply has no code.');
  return envelope;
}

/** Calls a route from a `routes.ts`. Throws an `ApiError`, whose `kind` tells a refusal from a lost network. */
export async function call<R extends Route>(route: R, input: Sent<R>, options: CallOptions = {}) {
  const token = options.token ?? useSession.getState().signedIn?.token;
  const envelope: Envelope = await transmit(route, input, options).catch(() => {
    if (options.signal?.aborted) throw new ApiError('cancelled', t('common.request.cancelled'));
    useNetwork.setState({ offline: true });
    throw new ApiError('network', t('terminal.noNetwork'));
  });
  useNetwork.setState({ offline: false });
  if (envelope.code === 200) return fromEnvelope(route, envelope) as Received<R>;

  const refusal = new ApiError('refused', envelope.msg ?? t('common.request.unknown'), envelope);
  // The answer to an earlier session's request says nothing about this one.
  if (envelope.code === 401 && token && token === useSession.getState().signedIn?.token) endSession(refusal.message);
  throw refusal;
}
