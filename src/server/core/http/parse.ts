import * as z from 'zod';
import type { FastifyRequest } from 'fastify';
import { checkInput } from '@shared/core/api/check-input';
import { withRules } from '@shared/core/api/factory-rules';
import { routeKey, travelsInQuery, type Route } from '@shared/core/api/route';
import { maxImportBytes, megabyte } from '@shared/core/files';
import { withFieldLabels } from '@shared/core/i18n/messages';
import type { RequestContext, Reading } from '../context';
import { fieldLabel } from '../field-labels';
import { Refusal } from '../refusal';
import { readTextIds } from './text-ids';

type Fields = Record<string, unknown>;
type WireType = z.core.JSONSchema.JSONSchema;

const described = new WeakMap<Route, WireType>();

export function describeInput(route: Route): WireType {
  const known = described.get(route) ?? z.toJSONSchema(route.input, { io: 'input', unrepresentable: 'any' });
  described.set(route, known);
  return known;
}

/** Text that does not read as its type is left as it is, for the schema to refuse. */
function fromText(text: string, schema: unknown): unknown {
  const { anyOf, ...own } = (schema ?? {}) as WireType;
  const { type, items } = anyOf?.[0] ?? own;
  const is = (name: string) => [type].flat().some((candidate) => candidate === name);
  if (is('integer') || is('number')) return /^[+-]?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
  if (is('boolean')) return ['true', '1'].includes(text) || (['false', '0'].includes(text) ? false : text);
  return is('array') ? text.split(',').map((item) => fromText(item, items)) : text;
}

/** Paths, queries and forms carry only text. Some clients send an unset field as empty, or as the word "undefined". */
function fromTexts(route: Route, texts: unknown): Fields {
  const { properties = {} } = describeInput(route);
  const fields: Fields = {};
  for (const [sentName, sent] of Object.entries(texts ?? {})) {
    const name = /^params\[(\w+)\]$/.exec(sentName)?.[1] ?? sentName;
    const value: unknown = Array.isArray(sent) ? sent.join(',') : sent;
    if (!Object.hasOwn(properties, name) || value === '' || (value === 'undefined' && name !== sentName)) continue;
    fields[name] = typeof value === 'string' ? fromText(value, properties[name]) : value;
  }
  return fields;
}

async function fromParts(route: Route, request: FastifyRequest): Promise<Fields> {
  const fields: Fields = {};
  const { maxFileBytes = maxImportBytes } = route;
  try {
    for await (const part of request.parts({ limits: { fileSize: maxFileBytes, files: 1, fields: 20 } })) {
      fields[part.fieldname] =
        part.type === 'file' ? new File([new Uint8Array(await part.toBuffer())], part.filename) : part.value;
    }
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === 'FST_REQ_FILE_TOO_LARGE')
      throw new Refusal('common.error.fileTooLarge', { limit: maxFileBytes / megabyte });
    throw new Refusal(code === 'FST_FILES_LIMIT' ? 'common.error.oneFile' : 'common.error.malformedUpload');
  }
  return fromTexts(route, fields);
}

/** Far more than any route declares, and far less than would overflow the stack of whatever walks the input. */
const maxNesting = 16;

const isDeeperThan = (levels: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner)));

async function fromBody(route: Route, request: FastifyRequest): Promise<Fields> {
  if (route.body === 'multipart') return fromParts(route, request);
  const { body = {} } = request;
  if (typeof body !== 'object' || body === null || Array.isArray(body)) throw new Refusal('common.error.notAnObject');
  if (isDeeperThan(maxNesting, body)) throw new Refusal('common.error.tooDeep', { limit: maxNesting });
  return request.headers['content-type']?.startsWith('application/x-www-form-urlencoded')
    ? fromTexts(route, body)
    : (readTextIds(body, [describeInput(route)]) as Fields);
}

/** A request's path, query and body as one object, in the wire's types. Fields that the route does not know are dropped. */
export async function rawInput(route: Route, request: FastifyRequest): Promise<Fields> {
  const body = travelsInQuery(route) ? {} : await fromBody(route, request);
  // Here rather than in the schema, since the operation log gets this too, and one of them may be a misnamed password.
  const declared = Object.entries(body).filter(([name]) => Object.hasOwn(route.input.shape, name));
  return { ...fromTexts(route, request.query), ...Object.fromEntries(declared), ...fromTexts(route, request.params) };
}

export function parseInput<S extends z.ZodType>(
  route: { input: S; area: Route['area'] },
  raw: unknown,
  context: RequestContext,
) {
  const { now, settings } = context;
  const t = withFieldLabels(context.t, (area, name) => fieldLabel(context, area, name));
  const checked = checkInput(route, raw, { ...settings, now }, t);
  if (checked.ok) return checked.value;
  const causes = Object.values(checked.fields).slice(0, 5).join(t('common.separator'));
  throw new Refusal('common.error.invalidInput', { causes }, { fields: checked.fields });
}

/** A handler's result as it goes on the wire. Whatever the route does not declare is dropped. */
export const encodeOutput = (route: Route, result: unknown, { settings }: RequestContext): unknown =>
  withRules(settings, () => z.encode(route.output, result));

/** A handler that forgot the data scope must fail in its first test, not leak in a factory. */
export function requireScopeApplied(route: Route, { scope }: Reading) {
  if (route.scope !== 'factory' && !scope.consulted) throw new Error(`${routeKey(route)} did not apply its data scope`);
}
