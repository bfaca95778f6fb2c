// Generated requests meet a field with a bad value only by chance. Here every field of every input gets each one.
import { expect, test } from 'vitest';
import * as z from 'zod';
import { defaultRules, withRules } from '@shared/core/api/factory-rules';
import { routeKey } from '@shared/core/api/route';
import { asked, cabinetEvent, envelope, presence, request } from '@shared/cabinet-link/protocol';
import { endpoints } from '@server/app/modules';

type Field = [name: string, schema: z.core.$ZodType];

function partsOf(schema: z.core.$ZodType): Field[] {
  if (schema instanceof z.ZodObject) return Object.entries(schema.shape).map(([key, part]) => [`.${key}`, part]);
  if (schema instanceof z.ZodArray) return [['[]', schema.element]];
  if (schema instanceof z.ZodTuple) return schema.def.items.map((part) => ['[]', part]);
  if (schema instanceof z.ZodRecord) return [schema.keyType, schema.valueType].map((part) => ['.*', part]);
  if (schema instanceof z.ZodUnion) return schema.options.map((part) => ['', part]);
  if (schema instanceof z.ZodPipe) return [schema.in, schema.out].flatMap(partsOf);
  const { innerType } = schema._zod.def as { innerType?: z.core.$ZodType };
  return innerType ? partsOf(innerType) : [];
}

const fieldsOf = ([name, schema]: Field): Field[] => [
  [name, schema],
  ...partsOf(schema).flatMap(([path, part]) => fieldsOf([name + path, part])),
];

const fields = [
  ...endpoints.map(({ route }): Field => [`${routeKey(route)} `, route.input]),
  ...Object.entries({ asked, cabinetEvent, envelope, presence, request }),
].flatMap(fieldsOf);

/** A field that drops a bad value has not taken it. */
const takes = (schema: z.core.$ZodType, value: unknown) =>
  withRules(defaultRules, () => z.safeParse(schema, value).data !== undefined);
const taking = (value: unknown, among = fields) =>
  among.filter(([, schema]) => takes(schema, value)).map(([name]) => name);

test.each(['a\0b', 'a\ud800'])('only a password that is being checked takes the unstorable text %j', (text) => {
  expect(taking(text).sort()).toEqual([
    'POST /auth/login .password',
    'POST /cutter-tool/limit/override .password',
    'PUT /system/user/profile/updatePwd .oldPassword',
  ]);
});

test('no field takes a text of any length', () => {
  expect(taking('x').length).toBeGreaterThan(500);
  expect(taking('x'.repeat(100_000))).toEqual([]);
});

test("no field takes a whole number that overflows PostgreSQL's integer", () => {
  const whole = fields.filter(([, schema]) => takes(schema, 1) && !takes(schema, 1.5));
  expect(whole.length).toBeGreaterThan(500);
  // These are milliseconds, from which a time is worked out. No query gets them.
  const ofClock = ['age', 'clock.heard', 'clock.made'].map((field) => `POST /terminal/reports .${field}`);
  for (const value of [2 ** 31, -(2 ** 31) - 1]) expect(taking(value, whole)).toEqual(ofClock);
});
