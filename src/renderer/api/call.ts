import { toFormData, type AxiosResponse } from 'axios';
import { toRequest, type Envelope } from '@shared/core/api/request';
import { headers, type Received, type Route, type Sent } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { currentBackend, useServer } from '../state/backend';
import { translate } from '../state/i18n';
import { useSession } from '../state/session';
import { identifyBackend, outputOf, parseEnvelope } from './backend';
import { ApiError } from './error';
import { asText, closeConsole, report, reportExpiry, revocationIn } from './report';
import { commonHeaders, requestTimeout, transmit } from './transport';

const debounceTimes = { usual: 300, delay: 1000 };
const throttleTime = 1000;

const recent = new Map<string, { timer: number; supersede?: () => void }>();

/** The first call under a key goes at once. One that follows within `wait` is held, and gives way to any later one. */
function debounce(key: string, wait: number): Promise<void> {
  const previous = recent.get(key);
  clearTimeout(previous?.timer);
  previous?.supersede?.();

  return new Promise((resolve, reject) => {
    const timer = window.setTimeout(() => {
      recent.delete(key);
      resolve();
    }, wait);
    recent.set(key, {
      timer,
      supersede: () => reject(new ApiError('cancelled', translate('common.request.cancelled'))),
    });
    if (!previous) resolve();
  });
}

const throttled = new Set<string>();

/** Refuses a second call under a key within a second. */
function throttle(key: string) {
  if (throttled.has(key)) throw new ApiError('throttled', translate('common.request.throttled'));
  throttled.add(key);
  setTimeout(() => throttled.delete(key), throttleTime);
}

export interface CallOptions {
  /** The caller shows the failure itself. An expired session still raises its dialog. */
  quiet?: boolean;
  /** Nobody asked for it, so it neither keeps the session alive nor nags about its expiry. */
  background?: boolean;
  /** The first call of a session, whose caller deals with an expired token itself. */
  opening?: boolean;
  /** False leaves the token out. */
  isToken?: boolean;
  /** Sent in place of the session's. */
  token?: string;
  /** Reads are debounced unless this is false; `delay` waits longer. Writes never are. */
  debounce?: boolean | 'delay';
  /** Folds different reads together, as the searches of one text box are. */
  debounceKey?: string;
  throttle?: boolean;
  /** Reusing a key makes a manual retry safe. Without one, each write gets its own. */
  idempotencyKey?: string;
  signal?: AbortSignal;
  /** Replaces the message of a network failure. */
  networkMessage?: string;
  /** Lets `exportProgress` be asked about this call. */
  progressKey?: string;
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

/** Neither a success nor a refusal: the caller knows what it means. */
const passThroughCode = 999;

/** Reads a reply's body, and throws if its code is a refusal. Code 999 is left to the caller. */
export function openEnvelope(text: string): Envelope {
  let envelope: Envelope;
  try {
    envelope = parseEnvelope(text);
  } catch {
    throw new ApiError('refused', translate('common.request.unknown'), { code: 500 });
  }
  const code = Number(envelope.code || 200);
  if (code === 200 || code === passThroughCode) return { ...envelope, code };
  const fallback = code === 401 || code === 403 || code === 404 ? defaultMessages[code] : 'common.request.unknown';
  throw new ApiError('refused', asText(envelope.msg) || translate(fallback), { ...envelope, code });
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
  let underway = true;
  // axios spaces these reports out, so the last one can come after the end.
  const progress = ({ progress: fraction }: { progress?: number }) => underway && options.onProgress?.(fraction ?? 0);
  const config = {
    method: route.method,
    url,
    data: route.body === 'multipart' ? toFormData(body ?? {}) : body,
    signal: options.signal,
    timeout: route.slow || route.body === 'multipart' || route.reply === 'file' ? fileTimeout : requestTimeout,
    headers: {
      ...commonHeaders(options.isToken !== false),
      ...(options.token && { authorization: `Bearer ${options.token}` }),
      ...(keyed && { [headers.idempotencyKey]: options.idempotencyKey ?? newKey() }),
      ...(options.progressKey && { [headers.progressKey]: options.progressKey }),
      ...(options.background && { [headers.background]: '1' }),
    },
    ...(route.reply === 'file'
      ? { responseType: 'arraybuffer' as const, onDownloadProgress: progress }
      : options.onProgress && { onUploadProgress: progress }),
  };
  // Repeating a write against a server that ignores the key could book it twice.
  const mayRepeat = () => isRead || (keyed && !!useServer.getState().health?.idempotency);
  return transmit(config, mayRepeat).finally(() => (underway = false));
}

/** Sends a request and lets `read` make sense of the response. Any failure is shown, unless `quiet`, and rethrown. */
export async function exchange<T>(
  route: Route,
  input: Record<string, unknown>,
  options: CallOptions,
  read: (response: AxiosResponse<unknown>) => T,
): Promise<T> {
  const { token, expired } = useSession.getState();
  try {
    return await currentBackend().send(route, input, (at, fields) => send(at, fields, options).then(read));
  } catch (error) {
    // The answer to an earlier session's request says nothing about this one.
    if (!(error instanceof ApiError) || token !== useSession.getState().token) throw error;
    const { kind, reply, status } = error;
    const failure =
      kind === 'network' && options.networkMessage ? new ApiError(kind, options.networkMessage, reply, status) : error;
    const isLost = reply.code === 401 && !!token && options.isToken !== false;
    const revocation = isLost && revocationIn(error);
    if (revocation) {
      void closeConsole(revocation);
      failure.announced = true;
    } else if (isLost && !options.opening) {
      // A call that left before the expiry was known belongs to the first dialog, however late it comes back.
      reportExpiry(!!options.background || !expired);
      failure.announced = true;
    } else if (!options.quiet) report(failure);
    throw failure;
  }
}

/** Calls a route, and resolves to its output. A reply with code 999 resolves to its whole body instead. */
export const call = <R extends Route>(route: R, input: Sent<R>, options: CallOptions = {}) =>
  exchange(route, input, options, ({ data }) => {
    const envelope = openEnvelope(String(data));
    return (envelope.code === passThroughCode ? envelope : outputOf(route, envelope)) as Received<R>;
  });
