import type { ReactNode } from 'react';
import { firstSteps } from '@shared/boards/first-steps';
import { useRead } from '@renderer/api/queries';
import { onDemand } from '@renderer/kit/on-demand';
import { useCan } from '@renderer/state/account';

// It brings the import dialogs, which a working factory's first page can do without.
const Checklist = onDemand(() => import('./Checklist'));

/** A new factory's checklist for whoever sets it up, or else `otherwise`. */
export function FirstSteps({ otherwise }: { otherwise?: ReactNode }) {
  const setsUp = useCan()(firstSteps.get);
  const { data, isLoading } = useRead(firstSteps.get, {}, { enabled: setsUp, quiet: true });
  if (isLoading) return null;
  return setsUp && data?.shown ? <Checklist progress={data} /> : otherwise;
}
