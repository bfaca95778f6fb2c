import { pathFields, travelsInQuery, type Route } from './route';

type Fields = Record<string, unknown>;

/** The backend family that we follow nests these under `params[...]`. */
const nestedFields = ['beginTime', 'endTime'];

const asText = (value: unknown) => (Array.isArray(value) ? value.join(',') : String(value));

function toParams(fields: Fields): URLSearchParams {
  const present = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null && value !== '');
  return new URLSearchParams(
    present.map(([name, value]) => [nestedFields.includes(name) ? `params[${name}]` : name, asText(value)]),
  );
}

/** Lays a route's input out over the path, the query and the body. */
export function toRequest(route: Route, input: Fields): { url: string; body?: Fields | URLSearchParams } {
  const inPath = pathFields(route);
  const path = route.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(asText(input[name])));
  const rest = Object.fromEntries(Object.entries(input).filter(([name]) => !inPath.includes(name)));

  if (!travelsInQuery(route)) return { url: path, body: route.body === 'form' ? toParams(rest) : rest };
  const query = toParams(rest).toString();
  return { url: query ? `${path}?${query}` : path };
}

export interface Envelope {
  code?: number;
  msg?: string | null;
  data?: unknown;
  /** A refusal's stable key. */
  error?: string;
  fields?: Record<string, string>;
}

/** Takes a route's output out of the envelope. */
export function fromEnvelope(route: Route, envelope: Envelope): unknown {
  if (route.reply === 'msg') return envelope.msg;
  if (route.reply === 'rows') {
    const rows = Array.isArray(envelope.data) ? envelope.data : [];
    return { total: rows.length, rows };
  }
  if (route.reply !== 'top') return envelope.data ?? null;
  const { code: _code, msg: _msg, ...output } = envelope;
  return output;
}
