import type * as z from 'zod';
import { maxMessageBytes } from '@shared/cabinet-link/protocol';
import { Refusal } from '@server/core/refusal';

/** The cause is for the cabinet's maker, and so names the field as the protocol does. */
export function malformed({ issues: [issue] }: z.ZodError) {
  const cause = `${issue?.path.join('.') || 'message'}: ${issue?.message}`;
  return new Refusal('cabinetEvent.error.malformed', { cause: cause.slice(0, 200).toWellFormed() });
}

export function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (!result.success) throw malformed(result.error);
  return result.data;
}

export const tooLarge = (size: number) => new Refusal('cabinetEvent.error.tooLarge', { size, limit: maxMessageBytes });

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** No message nests deeper than an array of codes, and writing a very deep one out again would overflow the stack. */
const deepest = 8;
const isShallow = (value: unknown, depth = 0): boolean =>
  typeof value !== 'object' ||
  !value ||
  (depth < deepest && Object.values(value).every((part) => isShallow(part, depth + 1)));

export function readJson(payload: Uint8Array): unknown {
  try {
    const value: unknown = JSON.parse(utf8.decode(payload));
    if (isShallow(value)) return value;
  } catch {
    // Refused below.
  }
  throw new Refusal('cabinetEvent.error.notJson');
}
