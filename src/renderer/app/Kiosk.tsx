import { useLiveUpdates } from '../api/live';
import { KioskWall } from '../features/boards/wall/KioskWall';

/** The kiosk window: the wall screen and nothing else. */
export default function Kiosk() {
  useLiveUpdates();
  return <KioskWall />;
}
