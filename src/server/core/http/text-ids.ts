// An id in a JSON body may be a number or its digits as text, which is how other consoles keep one from an address.
import type * as z from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

const idName = /^(ids?|dictCode)$|Ids?$/;
const digits = /^[0-9]+$/;

const isSchema = (part: unknown): part is Schema => typeof part === 'object' && part !== null && !Array.isArray(part);
const hasType = ({ type }: Schema, name: string) => [type].flat().some((one) => one === name);
const alternativesOf = (schema: Schema): Schema[] =>
  (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];

/** `value` with its ids as numbers. `schemas` are those that it may follow, and `name` is the field that it is in. */
export function readTextIds(value: unknown, schemas: readonly unknown[], name = ''): unknown {
  const isTextId = typeof value === 'string' && idName.test(name) && digits.test(value);
  if (!isTextId && (typeof value !== 'object' || value === null)) return value;
  const possible = schemas.filter(isSchema).flatMap(alternativesOf);
  const may = (type: string) => possible.some((schema) => hasType(schema, type));
  if (isTextId) return may('integer') && !may('string') ? Number(value) : value;

  if (Array.isArray(value)) {
    const items = possible.map((schema) => schema.items);
    return may('array') ? value.map((item) => readTextIds(item, items, name)) : value;
  }
  if (!may('object')) return value;
  const partsFor = (field: string) => possible.map((schema) => schema.properties?.[field]);
  return Object.fromEntries(
    Object.entries(value).map(([field, inner]) => [field, readTextIds(inner, partsFor(field), field)]),
  );
}

/** The schema as the API's description gives it. */
export function allowTextIds(schema: Schema, name = ''): Schema {
  if (hasType(schema, 'integer') && idName.test(name))
    return { anyOf: [schema, { type: 'string', pattern: digits.source }] };
  const { anyOf, oneOf, items, properties } = schema;
  const within = <Part>(part: Part, field = name) => (isSchema(part) ? allowTextIds(part, field) : part);
  return {
    ...schema,
    anyOf: anyOf?.map((one) => within(one)),
    oneOf: oneOf?.map((one) => within(one)),
    items: within(items),
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([field, part]) => [field, within(part, field)])),
  };
}
