import * as z from 'zod';
import { rule } from '../core/api/values';

export const wallFigures = [
  'output',
  'yield',
  'lateOrders',
  'machines',
  'alarms',
  'offline',
  'onHand',
  'inUse',
  'takenToday',
  'returnedToday',
  'lowCount',
] as const;
export type WallFigure = (typeof wallFigures)[number];

export const wallPanels = [
  'machines',
  'orders',
  'trend',
  'pieces',
  'queues',
  'crib',
  'low',
  'alarms',
  'cabinets',
  'latest',
] as const;
export type WallPanel = (typeof wallPanels)[number];

/** More would not fit across a screen at their size. */
export const mostFigures = 6;

const once = (names: readonly string[]) => new Set(names).size === names.length;

/** What a wall shows, in order: the headline figures, and the panels under them. */
export const wallLayout = z.object({
  figures: z.array(z.enum(wallFigures)).max(mostFigures).refine(once, rule('wall.error.twice')),
  panels: z
    .array(z.enum(wallPanels))
    .refine((panels) => panels.length > 0, rule('wall.error.noPanel'))
    .refine(once, rule('wall.error.twice')),
});
export type WallLayout = z.output<typeof wallLayout>;

export const standardLayout: WallLayout = { figures: wallFigures.slice(0, mostFigures), panels: [...wallPanels] };
