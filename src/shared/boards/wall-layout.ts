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
  'inStorerooms',
  'belowMinimum',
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

const onShelves: Partial<Record<WallFigure, WallFigure>> = {
  offline: 'belowMinimum',
  lowCount: 'belowMinimum',
  onHand: 'inStorerooms',
};

/** The same layout for a crib that has only shelves. */
export function withoutCabinets({ figures, panels }: WallLayout): WallLayout {
  return {
    figures: [...new Set(figures.map((name) => onShelves[name] ?? name))],
    panels: [...new Set(panels.map((name) => (name === 'cabinets' ? 'low' : name)))],
  };
}

const inCrib: Partial<Record<WallFigure, WallFigure>> = {
  output: 'takenToday',
  yield: 'returnedToday',
  lateOrders: 'inUse',
  machines: 'onHand',
};
const productionPanels: readonly WallPanel[] = ['machines', 'orders', 'trend', 'pieces', 'queues'];

/** The same layout for a factory that uses only the crib. A wall that was set up for production alone stays as it is. */
export function withoutProduction(layout: WallLayout): WallLayout {
  const figures = [...new Set(layout.figures.map((name) => inCrib[name] ?? name))];
  // The crib's panel would only repeat these.
  const isInHeadline = Object.values(inCrib).every((name) => figures.includes(name));
  const panels = layout.panels.filter((name) => !productionPanels.includes(name) && !(name === 'crib' && isInHeadline));
  return panels.length > 0 ? { figures, panels } : layout;
}

/** The room that each panel would like, in em. The wall is at least 84 by 47, either way up. */
export const panelSizes: Record<WallPanel, { width: number; height: number }> = {
  machines: { width: 42, height: 14 },
  orders: { width: 42, height: 14 },
  trend: { width: 25, height: 10.2 },
  pieces: { width: 25, height: 10.2 },
  queues: { width: 17, height: 10.2 },
  crib: { width: 17, height: 10.2 },
  low: { width: 21, height: 11.2 },
  alarms: { width: 21, height: 11.2 },
  cabinets: { width: 21, height: 11.2 },
  latest: { width: 21, height: 11.2 },
};

const widthOf = (panels: readonly WallPanel[]) => panels.reduce((total, name) => total + panelSizes[name].width, 0);
const unevenness = (rows: WallPanel[][]) => rows.reduce((total, row) => total + widthOf(row) ** 2, 0);

/** Every way to cut the panels, in their order, into `count` rows of at most `most`. */
function cuts(panels: readonly WallPanel[], count: number, most: number): WallPanel[][][] {
  if (count === 0) return panels.length === 0 ? [[]] : [];
  return panels
    .slice(0, most)
    .flatMap((_, last) =>
      cuts(panels.slice(last + 1), count - 1, most).map((rest) => [panels.slice(0, last + 1)].concat(rest)),
    );
}

/** The panels in rows that are as evenly filled as their order allows. Each row is then stretched across the screen. */
export function wallRows(panels: readonly WallPanel[], portrait: boolean): WallPanel[][] {
  const [room, most, fewest] = portrait ? [42, 2, Math.min(panels.length, 3)] : [84, 4, 1];
  const count = Math.max(Math.ceil(widthOf(panels) / room), Math.ceil(panels.length / most), fewest);
  return cuts(panels, count, most).toSorted((a, b) => unevenness(a) - unevenness(b))[0] ?? [];
}
