/** Choices that follow from a seed alone. */
export function randomFrom(seed: number) {
  let state = seed;

  /** In `[0, 1)`: a counter, with its bits stirred. */
  function fraction() {
    state = (state + 0x9e3779b9) | 0;
    let bits = state;
    for (const factor of [0x85ebca6b, 0xc2b2ae35]) bits = Math.imul(bits ^ (bits >>> 15), factor);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  const between = (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1));
  const chance = (probability: number) => fraction() < probability;

  function pick<Item>(items: readonly [Item, ...Item[]]): Item;
  function pick<Item>(items: readonly Item[]): Item | undefined;
  function pick<Item>(items: readonly Item[]) {
    return items[between(0, items.length - 1)];
  }

  /** From one to `most` different items, if there are any. */
  function some<Item>(items: readonly Item[], most: number) {
    const left = [...items];
    const length = Math.min(between(1, most), left.length);
    return Array.from({ length }, () => left.splice(between(0, left.length - 1), 1)).flat();
  }

  function weighted<Item>(items: readonly Item[], weightOf: (item: Item) => number) {
    const weights = items.map(weightOf);
    let left = fraction() * weights.reduce((total, weight) => total + weight, 0);
    return items[weights.findIndex((weight) => (left -= weight) < 0)];
  }

  /** For an optional field. */
  const maybe = <Value>(value: Value, probability = 0.5) => (chance(probability) ? value : undefined);

  return { between, chance, pick, some, weighted, maybe };
}

export type Random = ReturnType<typeof randomFrom>;
