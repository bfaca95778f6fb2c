import * as z from 'zod';
import { choices } from '../core/api/choices';
import { rule, whole } from '../core/api/values';

export const wallScenes = ['machines', 'output', 'late', 'tools'] as const;
export type WallScene = (typeof wallScenes)[number];

/** `scenes` is read from across the shop. `dense` shows the layout's figures and panels all at once. */
export const wallStyles = choices('wall.style', { scenes: 'default', dense: 'default' });

export const wallDisplay = z.object({
  style: wallStyles.schema,
  scenes: z
    .array(z.object({ name: z.enum(wallScenes), seconds: whole(5, 600) }))
    .refine((scenes) => scenes.length > 0, rule('wall.error.noScene'))
    .refine((scenes) => new Set(scenes.map(({ name }) => name)).size === scenes.length, rule('wall.error.twice')),
});
export type WallDisplay = z.output<typeof wallDisplay>;

export const standardSeconds: Record<WallScene, number> = { machines: 20, output: 10, late: 10, tools: 15 };

export const standardScenes = wallScenes.map((name) => ({ name, seconds: standardSeconds[name] }));

/** The least room for a tile, in em, by its lines: the machine, then its state in words, then its job. */
const tileSizes = [
  { lines: 3, width: 10, height: 4.2 },
  { lines: 2, width: 8.2, height: 2.45 },
  { lines: 1, width: 8.2, height: 1.45 },
] as const;
const largestScale = 2;

/**
 * How `count` tiles fill a room that is given in em: with as many lines as let them all fit, and then as large as they
 * can be. If even the smallest do not fit, they take several pages that are about equally full.
 */
export function tileGrid(count: number, room: { width: number; height: number }) {
  const holds = ({ width, height }: typeof room) =>
    Math.max(1, Math.floor(room.width / width)) * Math.max(1, Math.floor(room.height / height));
  const size = tileSizes.find((one) => holds(one) >= count) ?? tileSizes[2];
  const pages = Math.max(1, Math.ceil(count / holds(size)));
  const perPage = Math.max(1, Math.ceil(count / pages));
  const grids = Array.from({ length: perPage }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(perPage / (index + 1))];
    return { columns, rows, scale: Math.min(room.width / columns / size.width, room.height / rows / size.height) };
  });
  const best = grids.reduce((one, other) => (other.scale > one.scale ? other : one));
  return { ...best, scale: Math.min(Math.max(best.scale, 1), largestScale), lines: size.lines, pages, perPage };
}
