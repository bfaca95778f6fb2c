// The building blocks of contracts. A schema's input side is the wire; its output side is what the server stores.
import * as z from 'zod';
import type { MessageKey, MessageParams } from '../i18n/messages';
import { formatTime, instantsOf, parseWallClock, years } from '../time';
import { factoryRules } from './factory-rules';

/** The second argument of a `refine`: the message to show, and the field to show it under when it checks an object. */
export const rule = (key: MessageKey, options: { params?: MessageParams; field?: string } = {}) => ({
  message: key,
  params: options.params,
  path: options.field ? [options.field] : [],
});

/** PostgreSQL's `integer`. */
const largestInteger = 2 ** 31 - 1;

export const rowId = z.int().min(1).max(largestInteger);
export const optionalId = rowId.nullish().transform((id) => id ?? null);
export const rowIds = z.array(rowId).min(1).max(1000);

/** The version that an edit was based on. A caller that sends none is not checked. */
export const version = z.int().min(0).max(largestInteger).nullish();

export const whole = (min = 0, max = 999_999) => z.int().min(min).max(max);
/** A place in an order. Older clients and backends write it as text. */
export const sortNumber = z.preprocess(
  (sent: number | string) => (typeof sent === 'string' && /^\d+$/.test(sent) ? Number(sent) : sent),
  whole(),
);
export const maxQuantity = 1000;
export const quantity = whole(1, maxQuantity);

// PostgreSQL refuses NUL and SQLite cuts the text off there, so neither is given one.
const storable = (value: string) => !value.includes('\0') && value.isWellFormed();

/** Its spaces are kept, since it names something that is found by them too. */
export const exactText = (max: number) => z.string().max(max).refine(storable, rule('input.characters'));
export const anyText = (max: number) => z.string().trim().max(max).refine(storable, rule('input.characters'));
export const text = (max: number) => anyText(max).min(1);

/** Left out, null and empty all mean "none", which is stored as the empty string. */
export const orEmpty = (schema: z.ZodString) => schema.nullish().transform((value) => value ?? '');
/** Left out and null both leave what is stored as it is, or a new row at its default. */
export const orKept = <S extends z.ZodType>(schema: S) => schema.nullish().transform((value) => value ?? undefined);
export const optionalText = (max: number) => orEmpty(anyText(max));
export const searchText = anyText(100).optional();

export const password = z.string().min(8).max(64).refine(storable, rule('input.characters'));
/** A password that is being checked rather than chosen. */
export const givenPassword = z.string().min(1).max(200);

export const phone = anyText(20).refine(
  (value) => value === '' || new RegExp(factoryRules().phonePattern).test(value),
  rule('input.phone'),
);
export const email = anyText(50).refine((value) => value === '' || z.regexes.email.test(value), rule('input.email'));

/** The address that the upload call gave for a picture. */
export const imageUrl = orEmpty(
  anyText(200).refine((value) => /^(\/api\/file\/image\/[\w-]+)?$/.test(value), rule('input.image')),
);

const inFen = { decode: (yuan: number) => Math.round(yuan * 100), encode: (fen: number) => fen / 100 };

/** Yuan on the wire, fen in the database. */
export const money = z.codec(z.number(), z.int(), inFen);
/** An amount that someone enters. */
export const price = z.codec(
  z
    .number()
    .min(0)
    .max(9_999_999.99)
    .refine((yuan) => Number(yuan.toFixed(2)) === yuan, rule('input.decimals')),
  z.int(),
  inFen,
);

const inUnitPrices = {
  decode: (yuan: number) => Math.round(yuan * 10_000),
  encode: (stored: number) => stored / 10_000,
};

/** The price of one: yuan with four decimals on the wire, hundredths of a fen in the database. See `unit-prices.ts`. */
export const shownUnitPrice = z.codec(z.number(), z.int(), inUnitPrices);
export const unitPrice = z.codec(
  z
    .number()
    .min(0)
    .max(9_999_999.99)
    .refine((yuan) => Number(yuan.toFixed(4)) === yuan, rule('input.fourDecimals')),
  z.int(),
  inUnitPrices,
);

/** true or false on the wire, 1 or 0 in the database. */
export const flag = z.codec(z.boolean(), z.number(), { decode: Number, encode: Boolean });

/** The system calls' `status`: "0" is enabled and "1" disabled. The database holds `enabled` as a flag. */
export const enabledStatus = z.codec(z.enum(['0', '1']), z.number(), {
  decode: (status) => Number(status === '0'),
  encode: (enabled) => (enabled ? '0' : '1'),
});

/** Checked only when it is sent. In an answer, a night shift or a new time zone may have carried it out of `years`. */
const calendarText = (key: MessageKey, isValid: (value: string) => boolean) =>
  z.codec(z.string(), z.string(), {
    decode(input, { issues }) {
      if (!isValid(input)) issues.push({ code: 'custom', input, ...rule(key, { params: years }) });
      return input;
    },
    encode: (value) => value,
  });

const wallTime = calendarText('input.time', (value) => !!parseWallClock(value));

/** A calendar day, `yyyy-MM-dd`, on the wire and in the database. */
export const date = calendarText('input.date', (value) => value.length === 10 && !!parseWallClock(value));

function toInstants(value: string, daysLater = 0): [first: number, last: number] {
  const wall = parseWallClock(value)?.add(daysLater, 'day');
  return wall ? instantsOf(wall, factoryRules().timeZone) : [Number.NaN, Number.NaN];
}

const isDay = (value: string) => value.length === 10;
const encode = (value: number) => formatTime(value, factoryRules().timeZone);

/**
 * `yyyy-MM-dd HH:mm:ss` in the factory's zone on the wire, UTC milliseconds in the database. A time in the repeated
 * autumn hour is the first of the two until the second has come.
 */
export const instant = z.codec(wallTime, z.number(), {
  decode(value) {
    const [first, last] = toInstants(value);
    return isDay(value) || last > (factoryRules().now ?? Date.now()) ? first : last;
  },
  encode,
});

/** For `overwrite`. From 02:40 to 02:10 is half an hour, on the night when the clocks go back between the two. */
export function acrossRepeatedHour<Span extends { startAt?: number; endAt?: number }>(span: Span): Span {
  const { startAt, endAt } = span;
  // zod runs this even when a field has failed its own check.
  if (typeof startAt !== 'number' || typeof endAt !== 'number' || !(startAt > endAt)) return span;
  const [[first], [, last]] = [toInstants(encode(startAt)), toInstants(encode(endAt))];
  return first <= last ? { ...span, startAt: first, endAt: last } : span;
}

/** The start of a range. With `rangeEnd`, it takes in both of a repeated hour. */
export const rangeStart = z.codec(wallTime, z.number(), { decode: (value) => toInstants(value)[0], encode });

/** The inclusive end of a range, as the first instant after it. */
export const rangeEnd = wallTime.transform((value) =>
  isDay(value) ? toInstants(value, 1)[0] : toInstants(value)[1] + 1000,
);

/** `HH:mm`, from 00:00 to 24:00. Such texts sort as the times do. */
export const timeOfDay = z
  .string()
  .refine((value) => /^(([01]\d|2[0-3]):[0-5]\d|24:00)$/.test(value), rule('input.timeOfDay'));
export const timeRange = z
  .tuple([timeOfDay, timeOfDay])
  .refine(([start, end]) => start <= end, rule('common.error.rangeBackwards'));

export const nothing = z.object({});
export const byId = z.object({ id: rowId });
