import { hasCabinets } from '@shared/stock/lookups';
import { queryClient, useRead } from '@renderer/api/queries';

// Kept while no page asks, so that only the first page of a session has to wait for it.
queryClient.setQueryDefaults([hasCabinets.path], { gcTime: Infinity });

/** A crib with only shelves is shown nothing about slots. Until that is known, nothing is left out. */
export const useHasCabinets = () => useRead(hasCabinets, {}, { quiet: true }).data ?? true;

/** For a list's `omit`: these columns, unless the factory has cabinets. */
export const useCabinetColumns = (keys: readonly string[]) => (useHasCabinets() ? undefined : keys);
