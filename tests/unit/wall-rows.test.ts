import { expect, test } from 'vitest';
import { wallPanels, wallRows } from '@shared/boards/wall-layout';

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
