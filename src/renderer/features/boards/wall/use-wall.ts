import { wall } from '@shared/boards/wall';
import { useRead } from '@renderer/api/queries';

/** Changes are pushed. This is for what the clock alone changes: a new day, a plan that begins, an order that falls late. */
const pollInterval = 30_000;

export const useWall = (orgId: number | undefined) => useRead(wall, { orgId }, { poll: pollInterval, quiet: true });
