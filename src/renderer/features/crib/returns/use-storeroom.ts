import { cribLookups } from '@shared/crib/lookups';
import { useRead } from '@renderer/api/queries';

/** A crib with one storeroom is not asked which. A form waits for `ready`, since it reads its first values once. */
export function useOnlyStoreroom() {
  const { data, isPending } = useRead(cribLookups.storerooms, {}, { quiet: true });
  return { ready: !isPending, storeroomId: data?.length === 1 ? data[0]?.value : undefined };
}
