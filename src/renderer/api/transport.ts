import axios, { isAxiosError, isCancel, type AxiosRequestConfig, type AxiosResponse } from 'axios';
import { apiBase } from '@shared/api/route';
import { translate, useLanguage } from '../state/i18n';
import { useSession } from '../state/session';
import { ApiError } from './error';

export const requestTimeout = 20_000;

/** A 64-bit id from another backend would lose digits as a number, so it stays text. */
export const parseJson = (text: string): unknown =>
  JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? '')
      ? context?.source
      : value,
  );

const http = axios.create({ baseURL: apiBase, timeout: requestTimeout, responseType: 'text' });

export function commonHeaders(withToken: boolean): Record<string, string> {
  const { language } = useLanguage.getState();
  const { token } = useSession.getState();
  return {
    'accept-language': language,
    'content-language': language,
    ...(withToken && token && { authorization: `Bearer ${token}` }),
  };
}

function toFailure(error: unknown): ApiError {
  if (isCancel(error)) return new ApiError('cancelled', translate('common.request.cancelled'));
  if (!isAxiosError(error)) throw error;
  if (error.response)
    return new ApiError('network', translate('common.request.status', { status: error.response.status }));
  const timedOut = error.code === 'ECONNABORTED' || error.code === 'ETIMEDOUT';
  if (!timedOut) useSession.setState({ offline: true });
  return new ApiError('network', translate(timedOut ? 'common.request.timedOut' : 'common.request.unreachable'));
}

/** Sends a request, and once more if it fails on the way and `mayRepeat` agrees. */
export async function transmit(config: AxiosRequestConfig, mayRepeat: () => boolean): Promise<AxiosResponse<unknown>> {
  const attempt = () => http.request<unknown>(config);
  try {
    const response = await attempt().catch((error: unknown) =>
      !isCancel(error) && mayRepeat() ? attempt() : Promise.reject(error),
    );
    useSession.setState({ offline: false });
    return response;
  } catch (error) {
    throw toFailure(error);
  }
}
