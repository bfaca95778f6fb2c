// Where windows go. Pure, because a test machine cannot unplug a monitor.
import type { Rectangle } from 'electron';

export interface Monitor {
  id: number;
  label: string;
  bounds: Rectangle;
}

export interface RememberedMonitor extends Monitor {
  /** The labels of the others that were attached then. */
  neighbours: string[];
}

export const rememberMonitor = ({ id, label, bounds }: Monitor, attached: readonly Monitor[]): RememberedMonitor => ({
  id,
  label,
  bounds,
  neighbours: attached.filter((other) => other.id !== id).map((other) => other.label),
});

export const sameBounds = (a: Rectangle, b: Rectangle) =>
  a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;

const only = <Item>(items: readonly Item[]) => (items.length === 1 ? items[0] : undefined);

/** Finds a monitor again by id, then label, then bounds. Undefined means that it is not attached. */
export function findMonitor<M extends Monitor>(wanted: RememberedMonitor, attached: readonly M[]): M | undefined {
  const { id, label, bounds, neighbours } = wanted;
  const labelTells = label !== '' && !neighbours.includes(label);
  // With one unplugged, a neighbour may have moved into its place, and somebody works there.
  const placeTells = attached.length > neighbours.length;
  return (
    attached.find((monitor) => monitor.id === id) ??
    (labelTells ? only(attached.filter((monitor) => monitor.label === label)) : undefined) ??
    (placeTells ? attached.find((monitor) => sameBounds(monitor.bounds, bounds)) : undefined) ??
    // The one screen of a PC that only ever had one.
    (neighbours.length === 0 ? only(attached) : undefined)
  );
}

function overlap(a: Rectangle, b: Rectangle) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

/** The first monitor that none of these windows is mostly on. */
export const freeMonitor = <M extends Monitor>(attached: readonly M[], windows: readonly Rectangle[]) =>
  attached.find(({ bounds }) => windows.every((window) => overlap(window, bounds) * 2 < window.width * window.height));

const usualSize = { width: 1366, height: 800 };

/** Brings a window wholly onto the work area that has most of it, or else to the middle of the primary one. */
export function onScreen(
  window: Rectangle | undefined,
  primary: Rectangle,
  workAreas: readonly Rectangle[],
): Rectangle {
  const shares = window ? workAreas.map((area) => overlap(window, area)) : [];
  const home = shares.some(Boolean) ? workAreas[shares.indexOf(Math.max(...shares))] : undefined;
  const area = home ?? primary;
  const width = Math.min((window ?? usualSize).width, area.width);
  const height = Math.min((window ?? usualSize).height, area.height);
  const within = (start: number, room: number, wanted: number | undefined) =>
    home && wanted !== undefined ? Math.min(Math.max(wanted, start), start + room) : start + Math.round(room / 2);
  return {
    x: within(area.x, area.width - width, window?.x),
    y: within(area.y, area.height - height, window?.y),
    width,
    height,
  };
}
