/** One transition of a state table. */
export type Cell = readonly [from: string, action: string, to: string];

/** Ordinary weights are from about 0.1 to 10. */
const urgent = 150;

const keyOf = (cell: Cell) => cell.join(' > ');

/** Keeps track of the transitions and the kinds of step that a run has yet to reach, and steers it towards them. */
export function coverageOf(cells: readonly Cell[], kinds: readonly string[]) {
  const known = new Set(cells.map(keyOf));
  const missing = new Set([...known, ...kinds]);

  /** How many transitions lie between each state and the nearest one that still has something to try. */
  function measure() {
    const steps = new Map(cells.filter((cell) => missing.has(keyOf(cell))).map(([from]) => [from, 0]));
    // A map's iterator also visits what is added meanwhile, which makes this a breadth-first search.
    for (const [state, distance] of steps)
      for (const [from, , to] of cells) if (to === state && !steps.has(from)) steps.set(from, distance + 1);
    return steps;
  }
  const withLoopsLeft = () =>
    new Set(cells.filter((cell) => cell[0] === cell[2] && missing.has(keyOf(cell))).map(([from]) => from));
  let [distances, lingering] = [measure(), withLoopsLeft()];

  return {
    missing: () => [...missing],
    reachKind: (kind: string) => void missing.delete(kind),

    reachCell(cell: Cell) {
      if (!known.has(keyOf(cell))) throw new Error(`${keyOf(cell)} happened, but is not in the state table`);
      if (missing.delete(keyOf(cell))) [distances, lingering] = [measure(), withLoopsLeft()];
    },

    /** A step's weight, raised if it does something new or leads there. */
    weigh(weight: number, kind: string, cell?: Cell, aim?: Cell) {
      const leaves = !!cell && cell[0] !== cell[2];
      // What can only be done in passing comes before moving on.
      if (leaves && lingering.has(cell[0])) return weight;
      if (missing.has(kind) || [cell, aim].some((one) => one && missing.has(keyOf(one)))) return urgent;
      if (!leaves) return weight;
      const [from = Infinity, to = Infinity] = [distances.get(cell[0]), distances.get(cell[2])];
      return to < from ? urgent / 4 : weight;
    },
  };
}
