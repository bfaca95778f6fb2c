import * as z from 'zod';
import { apiBase, pathFields, travelsInQuery, type Route } from '@shared/core/api/route';
import { translators } from '../translate';
import { describeInput } from './parse';
import { allowTextIds } from './text-ids';

const envelope = {
  code: { type: 'integer', enum: [200, 400, 401, 403, 404, 500] },
  msg: { type: 'string' },
  error: { type: 'string', description: "A refusal's stable key" },
  fields: {
    type: 'object',
    additionalProperties: { type: 'string' },
    description: "A refusal's messages, by input field",
  },
};

const idempotencyKey = {
  name: 'Idempotency-Key',
  in: 'header',
  description: 'A repeat with the same key within seven days gets the first result and books nothing',
  schema: { type: 'string', maxLength: 200 },
};

const mediaTypes = { form: 'application/x-www-form-urlencoded', multipart: 'multipart/form-data', query: '' };

function responseContent(route: Route, id: string) {
  if (route.reply === 'file') return { 'application/octet-stream': {} };
  if (route.reply === 'stream') return { 'text/event-stream': {} };

  // A recursive schema refers to itself, so it is given an `$id` for those references to resolve against.
  const { $schema: _, ...output } = z.toJSONSchema(route.output, { io: 'input', unrepresentable: 'any' });
  const identity = output.$defs && { $id: `urn:toolcrib:${id}` };
  const inData =
    route.reply === 'msg' || route.output instanceof z.ZodVoid
      ? {}
      : { data: route.reply === 'rows' ? output.properties?.rows : { ...identity, ...output } };
  const body =
    route.reply === 'top'
      ? { ...identity, $defs: output.$defs, properties: { ...envelope, ...output.properties } }
      : { properties: { ...envelope, ...inData } };
  return { 'application/json': { schema: { type: 'object', required: ['code', 'msg'], ...body } } };
}

function operationOf(route: Route) {
  const { properties = {}, required = [] } = describeInput(route);
  const inPath = pathFields(route);
  const inBody = (name: string) => !inPath.includes(name) && !travelsInQuery(route);
  const fields = Object.entries(properties);
  const operationId = `${route.method.toLowerCase()}${route.path.replace(/\W+/g, '_')}`;

  const parameters = fields
    .filter(([name]) => !inBody(name))
    .map(([name, schema]) => ({
      name,
      in: inPath.includes(name) ? 'path' : 'query',
      required: required.includes(name),
      explode: false,
      schema,
    }));
  const body = {
    type: 'object' as const,
    properties: Object.fromEntries(fields.filter(([name]) => inBody(name))),
    required: required.filter(inBody),
  };
  const repeatable = route.method !== 'GET' && route.permission !== 'public' && route.reply !== 'file' && !route.secret;

  return {
    operationId,
    tags: [translators.en(`${route.area}.title`)],
    'x-permission': route.permission,
    'x-data-scope': route.scope,
    'x-internal': route.internal,
    security: route.permission === 'public' ? [] : [{ bearer: [] }],
    parameters: repeatable ? [...parameters, idempotencyKey] : parameters,
    requestBody: travelsInQuery(route)
      ? undefined
      : {
          content: route.body
            ? { [mediaTypes[route.body]]: { schema: body } }
            : { 'application/json': { schema: allowTextIds(body) } },
        },
    responses: {
      200: { description: "The body's code tells success from refusal", content: responseContent(route, operationId) },
    },
  };
}

export function describeApi(routes: readonly Route[], version: string) {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const route of routes)
    (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {})[route.method.toLowerCase()] = operationOf(route);
  return {
    openapi: '3.1.0',
    info: { title: 'toolcrib', version },
    servers: [{ url: apiBase }],
    components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
    paths,
  };
}
