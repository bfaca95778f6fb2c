import { layouts } from '@shared/system/tables';
import { useBackend } from '../../api/backend';
import { queryClient, useRead } from '../../api/queries';

// Kept while no list is open, so that only the first list of a session has to ask.
queryClient.setQueryDefaults([layouts.choices.path], { gcTime: Infinity });

/** The choices for every table, in one read. Another backend has none, and a failed read leaves the declared columns. */
export function useColumnChoices() {
  const offered = useBackend(({ health }) => !!health);
  const { data, isFetched } = useRead(layouts.choices, {}, { enabled: offered, quiet: true });
  return { choices: data, ready: !offered || isFetched };
}
