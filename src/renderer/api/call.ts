import { toFormData, type AxiosResponse } from 'axios';
import { fromEnvelope, toRequest, type Envelope } from '@shared/api/request';
import { headers, type Received, type Route, type Sent } from '@shared/api/route';
import { minute } from '@shared/time';
import { translate } from '../state/i18n';
import { useSession } from '../state/session';
import { identifyBackend, useBackend } from './backend';
import { ApiError } from './error';
import { debounce, debounceTimes, throttle } from './pacing';
import { report, reportExpiry } from './report';
import { commonHeaders, parseJson, requestTimeout, transmit } from './transport';

export interface CallOptions {
  /** The caller shows the failure itself. An expired session still raises its dialog. */
  quiet?: boolean;
  /** Nobody asked for it, so it neither keeps the session alive nor nags about its expiry. */
  background?: boolean;
  /** The first call of a session, whose caller deals with an expired token itself. */
  opening?: boolean;
  /** False leaves the token out. */
  isToken?: boolean;
  /** Reads are debounced unless this is false; `delay` waits longer. Writes never are. */
  debounce?: boolean | 'delay';
  /** Folds different reads together, as the searches of one text box are. */
  debounceKey?: string;
  throttle?: boolean;
  /** Reusing a key makes a manual retry safe. Without one, each write gets its own. */
  idempotencyKey?: string;
  signal?: AbortSignal;
  /** From 0 to 1, of the upload or the download. */
  onProgress?: (fraction: number) => void;
}

const fileTimeout = 10 * minute;

// randomUUID is missing on a page served over plain HTTP.
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join('-');

const defaultMessages = {
  401: 'common.request.unauthenticated',
  403: 'common.request.forbidden',
  404: 'common.request.notFound',
} as const;

/** Reads a reply's body, and throws if its code is a refusal. Code 999 is left to the caller. */
export function openEnvelope(text: string): Envelope {
  let envelope: Envelope;
  try {
    envelope = { ...(parseJson(text) as Envelope) };
  } catch {
    throw new ApiError('refused', translate('common.request.unknown'), { code: 500 });
  }
  const code = envelope.code || 200;
  if (code === 200 || code === 999) return envelope;
  const fallback = code === 401 || code === 403 || code === 404 ? defaultMessages[code] : 'common.request.unknown';
  throw new ApiError('refused', envelope.msg || translate(fallback), envelope);
}

async function send(route: Route, input: Record<string, unknown>, options: CallOptions) {
  const { url, body } = toRequest(route, input);
  const isRead = route.method === 'GET' || route.reply === 'file';
  if (options.throttle) throttle(`${route.method} ${url}`);
  if (route.method === 'GET' && options.debounce !== false) {
    await debounce(options.debounceKey ?? url, debounceTimes[options.debounce === 'delay' ? 'delay' : 'usual']);
  }

  void identifyBackend();
  const keyed = !isRead && route.permission !== 'public' && !route.secret;
  const progress = ({ progress: fraction }: { progress?: number }) => options.onProgress?.(fraction ?? 0);
  const config = {
    method: route.method,
    url,
    data: route.body === 'multipart' ? toFormData(body ?? {}) : body,
    signal: options.signal,
    timeout: route.body === 'multipart' || route.reply === 'file' ? fileTimeout : requestTimeout,
    headers: {
      ...commonHeaders(options.isToken !== false),
      ...(keyed && { [headers.idempotencyKey]: options.idempotencyKey ?? newKey() }),
      ...(options.background && { [headers.background]: '1' }),
    },
    ...(route.reply === 'file'
      ? { responseType: 'arraybuffer' as const, onDownloadProgress: progress }
      : options.onProgress && { onUploadProgress: progress }),
  };
  // Repeating a write against a backend that ignores the key could book it twice.
  return transmit(config, () => isRead || (keyed && !!useBackend.getState().health?.idempotency));
}

/** Sends a request and lets `read` make sense of the response. Any failure is shown, unless `quiet`, and rethrown. */
export async function exchange<T>(
  route: Route,
  input: Record<string, unknown>,
  options: CallOptions,
  read: (response: AxiosResponse<unknown>) => T,
): Promise<T> {
  const { token } = useSession.getState();
  try {
    return read(await send(route, input, options));
  } catch (error) {
    // The answer to an earlier session's request says nothing about this one.
    if (!(error instanceof ApiError) || token !== useSession.getState().token) throw error;
    if (error.reply.code === 401 && !options.opening) reportExpiry(!!options.background);
    if (!options.quiet) report(error);
    throw error;
  }
}

/** Calls a route, and resolves to its output. */
export const call = <R extends Route>(route: R, input: Sent<R>, options: CallOptions = {}) =>
  exchange(route, input, options, ({ data }) => fromEnvelope(route, openEnvelope(String(data))) as Received<R>);
