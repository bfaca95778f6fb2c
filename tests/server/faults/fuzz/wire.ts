// Requests as no typed client would send them, and answers in a form that can be compared.
import { pathFields, travelsInQuery, type Route } from '@shared/core/api/route';
import { read, utils } from 'xlsx';
import { Raw } from './bad-values';
import { isRecord, type Fields } from './known-rows';

export function asJson(value: unknown): string {
  if (value instanceof Raw) return value.json;
  if (value instanceof File) return JSON.stringify(value.name);
  if (Array.isArray(value)) return `[${value.map(asJson).join()}]`;
  if (!isRecord(value)) return JSON.stringify(value ?? null);
  const present = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{${present.map(([name, inner]) => `${JSON.stringify(name)}:${asJson(inner)}`).join()}}`;
}

const asText = (value: unknown) => (typeof value === 'string' ? value.toWellFormed() : asJson(value));

function encoded(value: unknown): string {
  if (value instanceof Raw) return value.encoded;
  return Array.isArray(value) ? value.map(encoded).join() : encodeURIComponent(asText(value));
}

export function requestOf(route: Route, input: Fields): { path: string; type?: string; body?: string | FormData } {
  const path = `/api${route.path.replace(/:(\w+)/g, (_, name: string) => encoded(input[name]))}`;
  const rest = Object.entries(input).filter(
    ([name, value]) => value !== undefined && !pathFields(route).includes(name),
  );
  const pairs = () => rest.flatMap(([name, value]) => (value === null ? [] : `${name}=${encoded(value)}`)).join('&');

  if (travelsInQuery(route)) return { path: `${path}?${pairs()}` };
  if (route.body === 'form') return { path, type: 'application/x-www-form-urlencoded', body: pairs() };
  if (route.body !== 'multipart') return { path, type: 'application/json', body: asJson(Object.fromEntries(rest)) };
  const body = new FormData();
  for (const [name, value] of rest) body.set(name, value instanceof File ? value : asText(value));
  return { path, body };
}

const cellsOf = (bytes: ArrayBuffer) =>
  Object.values(read(bytes, { dense: true }).Sheets).map((sheet) =>
    utils.sheet_to_json<unknown[]>(sheet, { header: 1 }),
  );

export interface Answer {
  code: number;
  error?: string;
  sheets?: unknown[][][];
}

/** What a server draws at random, or measures. */
const random = /WO-[0-9A-F]{16}|U:[0-9A-Z]+-[0-9A-F]{32}|(?<=\/file\/image\/)[\w-]+/g;
const unpredictable = new Set(['access_token', 'token', 'tokenId', 'ending', 'costTime']);

export async function answerOf(response: Response): Promise<Answer> {
  const type = response.headers.get('content-type') ?? '';
  if (response.status !== 200) return { code: response.status, error: await response.text() };
  if (/^image\/|pdf$/.test(type)) return { code: 200, error: `${(await response.arrayBuffer()).byteLength} bytes` };
  const text = type.includes('json')
    ? await response.text()
    : JSON.stringify({ code: 200, sheets: cellsOf(await response.arrayBuffer()) });
  return JSON.parse(text.replace(random, 'random'), (name, value) => (unpredictable.has(name) ? undefined : value));
}
