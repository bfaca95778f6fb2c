import type { AxiosResponse } from 'axios';
import { headers, type Route, type Sent } from '@shared/core/api/route';
import { translate } from '../state/i18n';
import { exchange, openEnvelope, type CallOptions } from './call';
import { ApiError } from './error';
import { asText } from './report';

export interface Download {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The header is `TIMESTAMP_NAME`, percent-encoded. The name may hold underscores of its own. */
function nameIn(header: unknown): string | undefined {
  if (typeof header !== 'string') return undefined;
  try {
    const name = decodeURIComponent(header);
    return name.slice(name.indexOf('_') + 1) || undefined;
  } catch {
    return undefined;
  }
}

function toFile({ data, headers: received }: AxiosResponse<unknown>, defaultName: string): Download {
  const bytes = new Uint8Array(data as ArrayBuffer);
  const type = String(received['content-type']);
  // A gateway's error page is text too. A text file differs from it by coming as an attachment.
  const attached = !!(received[headers.fileName] ?? received['content-disposition']);
  const isMessage = /^application\/(.+\+)?json|html/.test(type) || (type.startsWith('text/plain') && !attached);
  if (!isMessage && bytes.length > 0) return { name: nameIn(received[headers.fileName]) ?? defaultName, bytes };

  // A reply that is not a file is shown, never saved.
  const { msg } = type.includes('json') ? openEnvelope(new TextDecoder().decode(bytes)) : { msg: '' };
  throw new ApiError('refused', asText(msg) || translate('common.request.downloadFailed'), { code: 500 });
}

/** Fetches a route's file. `defaultName` applies when the server names none. */
export const download = <R extends Route>(
  route: R,
  input: Sent<R>,
  options: CallOptions & { defaultName?: string } = {},
) =>
  exchange(route, input, { networkMessage: translate('common.request.downloadFailed'), ...options }, (response) =>
    toFile(response, options.defaultName ?? (route.log === 'export' ? 'excel-list.xlsx' : 'file.xlsx')),
  );
