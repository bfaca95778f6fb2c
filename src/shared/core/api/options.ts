import * as z from 'zod';
import type { Route } from './route';
import { rowId, rowIds, searchText } from './values';

/** A picker searches by `keyword`, and asks for the labels of what it already holds by `ids`. */
export const optionsQuery = z.object({ keyword: searchText, ids: rowIds.optional() });

export const optionList = z.array(z.object({ value: rowId, label: z.string(), hint: z.string() }));

export type OptionsRoute = Route<typeof optionsQuery, typeof optionList> & {
  /** A list that is filtered by one of these records also takes the typed text instead, as `keyword`. */
  searchesLists?: boolean;
};

export const mostOptions = 30;
