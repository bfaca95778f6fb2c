import { layouts } from '@shared/system/tables';
import { useBackend } from '../../state/backend';
import { queryClient, useRead } from '../../api/queries';

// Kept while no list is open, so that only the first list of a session has to ask.
queryClient.setQueryDefaults([layouts.choices.path], { gcTime: Infinity });

/** The choices for every table, in one read. A failed read leaves the declared columns. */
export function useColumnChoices() {
  const offered = useBackend().has(layouts.choices);
  const { data, isFetched } = useRead(layouts.choices, {}, { quiet: true });
  return { choices: data, ready: !offered || isFetched };
}
