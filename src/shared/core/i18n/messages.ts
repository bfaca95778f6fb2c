/** The texts, by area. `shared/app/messages.ts` adds each module's file. */
export interface Areas {}

type Leaves<T> = { [K in keyof T & string]: T[K] extends string ? K : `${K}.${Leaves<T[K]>}` }[keyof T & string];

export type MessageKey = Leaves<Areas>;
export type RefusalKey = Extract<MessageKey, `${string}.error.${string}`>;

/** The last parts of the keys under `Prefix`. A generic prefix leaves a type per key to infer from, which takes minutes. */
export type KeysUnder<Prefix extends string, Key = MessageKey> = Key extends `${Prefix}.${infer Last}` ? Last : never;

/** An area that routes can belong to: its `title` names it in the operation log and on exported files. */
export type Area = { [A in keyof Areas]: Areas[A] extends { title: string } ? A : never }[keyof Areas];

/** A field that has a label, in its own area or among the common ones. */
export type FieldName<A extends Area> =
  | (Areas[A] extends { field: infer Own } ? Leaves<Own> : never)
  | KeysUnder<'field'>;

/** A value that is itself a message, such as a status, is translated along with the sentence. */
export interface MessageParams {
  [name: string]: string | number | Message;
}

export interface Message {
  key: MessageKey;
  params?: MessageParams;
}

export interface Translate {
  (key: MessageKey, params?: MessageParams): string;
  /** The label of a field. One that has none, which only a program can have sent, goes by its name. */
  field(area: Area, name: string): string;
}

type Lookup = (key: string | string[], options: { replace?: Record<string, unknown>; defaultValue?: string }) => string;

/** Puts typed keys over an i18next `t`. Values go in `replace`, where they cannot be taken for i18next's options. */
export function typedTranslate(lookup: Lookup): Translate {
  const translate = (key: MessageKey, params: MessageParams = {}): string => {
    const values = Object.entries(params).map(([name, value]) => {
      return [name, typeof value === 'object' ? translate(value.key, value.params) : value] as const;
    });
    return lookup(key, { replace: Object.fromEntries(values) });
  };
  const field = (area: Area, name: string) =>
    lookup([`${area}.field.${name}`, `field.${name}`], { defaultValue: name });
  return Object.assign(translate, { field });
}

/** The same texts, with other labels for fields. */
export const withFieldLabels = (t: Translate, field: Translate['field']): Translate =>
  Object.assign((key: MessageKey, params?: MessageParams) => t(key, params), { field });

/** Nothing here builds HTML from a message, so i18next need not escape. */
export const i18nextOptions = { interpolation: { escapeValue: false }, initAsync: false, nsSeparator: false } as const;
