// A page's filters, view and sort are kept in its address, so that a reload, a link and Back all restore them.
import { createContext, useContext, useMemo, useState } from 'react';
import { rowId } from '@shared/core/api/values';

/** By parameter. An empty value removes it, and those that are not named stay. */
export type Changes = Record<string, string | number | boolean | null | undefined>;

export interface Address {
  params: URLSearchParams;
  /** Adds a step for Back, unless `replace` is set. Several changes in one event are one step. */
  change: (changes: Changes, options?: { replace?: boolean }) => void;
}

/** Null inside a dialog or drawer. */
export const AddressContext = createContext<Address | null>(null);

export function withChanges(search: string | URLSearchParams, changes: Changes) {
  const params = new URLSearchParams(search);
  for (const [name, value] of Object.entries(changes)) {
    if (value == null || value === '') params.delete(name);
    else params.set(name, String(value));
  }
  return params;
}

/** The page's address. What is `embedded`, or in a dialog or drawer, gets parameters of its own that start empty. */
export function useAddress({ embedded = false } = {}): Address {
  const ofPage = useContext(AddressContext);
  const [params, setParams] = useState(() => new URLSearchParams());
  const own = useMemo<Address>(
    () => ({ params, change: (changes) => setParams((before) => withChanges(before, changes)) }),
    [params],
  );
  return ofPage && !embedded ? ofPage : own;
}

/** Undefined if the parameter is missing or could not be an id. */
export const idIn = (params: URLSearchParams, name: string) => rowId.safeParse(Number(params.get(name))).data;

/** Undefined if the parameter is none of the values. */
export const choiceIn = <Value extends string | number>(
  params: URLSearchParams,
  name: string,
  values: readonly Value[],
) => values.find((value) => String(value) === params.get(name));
