import axios, { isAxiosError, type AxiosRequestConfig, type AxiosResponse } from 'axios';
import { apiBase } from '@shared/core/api/route';
import { translate, useLanguage } from '../state/i18n';
import { useSession } from '../state/session';
import { ApiError } from './error';

export const requestTimeout = 20_000;

type Transmission = AxiosRequestConfig & { signal?: AbortSignal };

const http = axios.create({ baseURL: apiBase, responseType: 'text' });

export function commonHeaders(withToken: boolean): Record<string, string> {
  const { language } = useLanguage.getState();
  const { token } = useSession.getState();
  return {
    'accept-language': language,
    'content-language': language,
    ...(withToken && token && { authorization: `Bearer ${token}` }),
  };
}

/** What a proxy answers when the server behind it is away. */
const gatewayStatuses = [502, 503, 504];

/** One try. Every way of getting no answer becomes an `ApiError`. */
async function attempt({ timeout = requestTimeout, signal, ...config }: Transmission) {
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(), timeout);
  try {
    return await http.request<unknown>({
      ...config,
      signal: signal ? AbortSignal.any([signal, overdue.signal]) : overdue.signal,
    });
  } catch (error) {
    if (signal?.aborted) throw new ApiError('cancelled', translate('common.request.cancelled'));
    if (overdue.signal.aborted) throw new ApiError('network', translate('common.request.timedOut'));
    if (!isAxiosError(error)) throw error;
    const status = error.response?.status;
    if (!status) throw new ApiError('network', translate('common.request.unreachable'));
    throw new ApiError('network', translate('common.request.status', { status }), {}, status);
  } finally {
    clearTimeout(timer);
  }
}

const isNetworkFailure = (error: unknown): error is ApiError => error instanceof ApiError && error.kind === 'network';

/** Sends a request, and once more after a network failure if `mayRepeat` agrees. */
export async function transmit(config: Transmission, mayRepeat: () => boolean): Promise<AxiosResponse<unknown>> {
  try {
    const response = await attempt(config).catch((error: unknown) =>
      isNetworkFailure(error) && mayRepeat() ? attempt(config) : Promise.reject(error),
    );
    useSession.setState({ offline: false });
    return response;
  } catch (error) {
    if (isNetworkFailure(error))
      useSession.setState({ offline: !error.status || gatewayStatuses.includes(error.status) });
    throw error;
  }
}
