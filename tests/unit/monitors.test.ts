import { expect, test } from 'vitest';
import { findMonitor, freeMonitor, onScreen, rememberMonitor } from '../../electron/main/monitors';

const desk = { id: 1, label: 'DELL E1916', bounds: { x: 0, y: 0, width: 1366, height: 768 } };
const tv = { id: 2, label: 'HISENSE', bounds: { x: 1366, y: 0, width: 3840, height: 2160 } };
const chosen = rememberMonitor(tv, [desk, tv]);

test('a monitor is found again by id, then label, then bounds', () => {
  const elsewhere = { ...tv.bounds, x: -3840 };
  const sameId = { id: 2, label: 'Generic', bounds: elsewhere };
  const sameLabel = { id: 7, label: 'HISENSE', bounds: elsewhere };
  const sameBounds = { id: 8, label: '', bounds: tv.bounds };

  expect(findMonitor(chosen, [desk, sameBounds, sameLabel, sameId])).toBe(sameId);
  expect(findMonitor(chosen, [desk, sameBounds, sameLabel])).toBe(sameLabel);
  expect(findMonitor(chosen, [desk, sameBounds])).toBe(sameBounds);
});

test("the wall waits for its monitor, and does not take the desk's even when that moves into its place", () => {
  expect(findMonitor(chosen, [desk])).toBeUndefined();
  expect(findMonitor(chosen, [{ ...desk, id: 9, bounds: tv.bounds }])).toBeUndefined();
  expect(findMonitor(chosen, [])).toBeUndefined();
});

test.each(['DELL P2419', ''])('two monitors labelled "%s" are told apart by place, and never by label', (label) => {
  const [left, right] = [desk, tv].map((monitor) => ({ ...monitor, label }));
  const wanted = rememberMonitor(right, [left, right]);
  const renumbered = [left, right].map((monitor) => ({ ...monitor, id: monitor.id + 10 }));

  expect(findMonitor(wanted, renumbered)).toBe(renumbered[1]);
  expect(findMonitor(wanted, [renumbered[0]])).toBeUndefined();
});

test('a PC behind a TV uses the TV that replaces it', () => {
  expect(findMonitor(rememberMonitor(tv, [tv]), [desk])).toBe(desk);
});

test('left to choose, the wall takes a monitor that nobody works on', () => {
  const mostlyOnDesk = { x: 400, y: 0, width: 1000, height: 700 };

  expect(freeMonitor([desk, tv], [mostlyOnDesk])).toBe(tv);
  expect(freeMonitor([desk, tv], [{ ...mostlyOnDesk, x: 2000 }])).toBe(desk);
  expect(freeMonitor([desk], [mostlyOnDesk])).toBeUndefined();
});

test('the console keeps its place while that is on a monitor, and otherwise comes back whole', () => {
  const onTv = { x: 2000, y: 300, width: 1600, height: 700 };
  const alone = [desk.bounds];

  expect(onScreen(onTv, desk.bounds, [desk.bounds, tv.bounds])).toEqual(onTv);
  expect(onScreen(onTv, desk.bounds, alone)).toEqual({ x: 0, y: 34, width: 1366, height: 700 });
  expect(onScreen({ x: 1300, y: -50, width: 1000, height: 600 }, desk.bounds, alone)).toMatchObject({ x: 366, y: 0 });
  expect(onScreen(undefined, desk.bounds, alone)).toEqual(desk.bounds);
});
