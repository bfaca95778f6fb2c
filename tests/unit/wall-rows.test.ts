import { expect, test } from 'vitest';
import { wallPanels, wallRows } from '@shared/boards/wall-layout';
import { tileGrid } from '@shared/boards/wall-scenes';

test('any choice of panels keeps its order, in rows that fit the screen either way up', () => {
  for (let choice = 1; choice < 2 ** wallPanels.length; choice += 1) {
    const chosen = wallPanels.filter((_, index) => choice & (1 << index));
    const turn = choice % chosen.length;
    const panels = [...chosen.slice(turn), ...chosen.slice(0, turn)];
    for (const [portrait, mostRows, mostInRow] of [
      [false, 3, 4],
      [true, 6, 2],
    ] as const) {
      const rows = wallRows(panels, portrait);
      expect(rows.flat()).toEqual(panels);
      expect(rows.length <= mostRows && rows.every((row) => row.length <= mostInRow), panels.join()).toBe(true);
    }
  }
});

test('every machine has a tile that is large enough, and 60 share one screen even under a call', () => {
  for (const room of [
    { width: 52, height: 23 },
    { width: 52, height: 16 },
    { width: 28.7, height: 38 },
  ])
    for (let count = 1; count <= 500; count += 1) {
      const { columns, rows, scale, lines, pages, perPage } = tileGrid(count, room);
      expect(Math.min(columns * rows, perPage) * pages).toBeGreaterThanOrEqual(count);
      expect(perPage * (pages - 1)).toBeLessThan(count);
      expect(room.width / columns / scale).toBeGreaterThan(7);
      expect(room.height / rows / scale).toBeGreaterThan(lines * 1.2);
      expect(count > 60 || pages === 1).toBe(true);
    }
});
