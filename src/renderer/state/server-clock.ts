import { formatTime } from '@shared/core/time';
import { useAccount } from './account';

/** How far the server's clock is ahead of this computer's, which may be set wrong. */
let lead = 0;

export const noteServerTime = (epoch: number, receivedAt: number) => void (lead = epoch - receivedAt);

/** Gives the factory's wall time as `yyyy-MM-dd HH:mm:ss`, whatever this computer's zone and clock. */
export function useFactoryNow(): () => string {
  const { timeZone } = useAccount().factory;
  return () => formatTime(Date.now() + lead, timeZone);
}
