import { queryClient } from '../api/queries';

/** Resolves when what is on screen shows a write's result. It joins a refresh that has already begun. */
export const refreshed = () =>
  queryClient.invalidateQueries({ predicate: (query) => query.meta?.watches !== undefined }, { cancelRefetch: false });
