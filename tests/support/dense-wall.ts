import { saveWallLayout, wall } from '@shared/boards/wall';
import { standardLayout } from '@shared/boards/wall-layout';
import type { Client } from './client';

/** Makes the caller's wall the dense one, where every figure shows at once. */
export async function chooseDenseWall(client: Client) {
  const { orgId } = await client.call(wall, {});
  await client.call(saveWallLayout, { orgId, ...standardLayout, style: 'dense' });
}
