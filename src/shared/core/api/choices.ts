import * as z from 'zod';
import type { KeysUnder, MessageKey } from '../i18n/messages';

/** antd's preset tag colours. */
export type Colour =
  | 'default'
  | 'blue'
  | 'cyan'
  | 'geekblue'
  | 'gold'
  | 'green'
  | 'lime'
  | 'magenta'
  | 'orange'
  | 'purple'
  | 'red'
  | 'volcano';

/** A closed set of codes, each with its label and colour. */
export interface Choices<Value extends string = string> {
  values: readonly Value[];
  label(value: Value): MessageKey;
  colour(value: Value): Colour;
}

/** Declares a set whose labels are the messages under `prefix`. A label without a colour, or the reverse, does not compile. */
export function choices<const Prefix extends string>(prefix: Prefix, colours: Record<KeysUnder<Prefix>, Colour>) {
  type Value = KeysUnder<Prefix>;
  const values = Object.keys(colours) as Value[];
  return {
    values,
    schema: z.enum(values) as z.ZodEnum<{ [V in Value]: V }>,
    label: (value: Value) => `${prefix}.${value}` as MessageKey,
    colour: (value: Value): Colour => colours[value],
  };
}

export type ValueOf<C extends Choices> = C['values'][number];

/** For the system calls' `status` field. */
export const enabledStatuses = choices('common.status', { '0': 'green', '1': 'default' });
