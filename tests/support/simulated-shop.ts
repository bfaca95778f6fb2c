// A shop whose tools' true lives are known, and which books only takes and output. Two people run three machines each,
// from 08:00 to 16:00 on weekdays. A machine that is free gets an order of any of five operations, so an operation
// moves between machines, and often runs on two at once.
import { day, hour, minute } from '@shared/core/time';
import { seededRandom, type Random } from '@server/app/random';

const shelfKinds = ['job', 'machine', 'person'] as const;

export interface Habits {
  /** The standard deviation of true lives, as a part of their mean. */
  spread: number;
  /** The part of all takes that name no job, and the part that name the taker's latest job whatever they are for. */
  unnamed: number;
  misnamed: number;
  /** Where an order's leftovers wait, and so who gets them. `anywhere` is one of the three, anew for each order. */
  leftovers: (typeof shelfKinds)[number] | 'anywhere';
  /** Whether an operation may run on several machines at once. */
  sideBySide: boolean;
  /** Whether people fetch more while they still have one or two. */
  drawEarly: boolean;
  hasLists: boolean;
}

const usualHabits: Habits = {
  spread: 0.2,
  unnamed: 0.1,
  misnamed: 0,
  leftovers: 'job',
  sideBySide: true,
  drawEarly: true,
  hasLists: true,
};

/** An operation runs on one machine at a time, and a box is drawn when the last is empty. */
export const tidyHabits = { sideBySide: false, drawEarly: false };

/** Minutes for one piece, by operation. */
const cycles = [6, 10, 4, 12, 8];

/** `life` is the true mean in pieces per edge. `box` is how many are drawn at once. Product 1 serves two operations. */
export const trueLines = [
  { operation: 0, product: 0, mounted: 1, edges: 1, box: 1, life: 70 },
  { operation: 0, product: 1, mounted: 1, edges: 2, box: 10, life: 25 },
  { operation: 1, product: 1, mounted: 1, edges: 2, box: 10, life: 18 },
  { operation: 2, product: 2, mounted: 2, edges: 4, box: 10, life: 30 },
  { operation: 3, product: 3, mounted: 1, edges: 1, box: 5, life: 30 },
  { operation: 4, product: 4, mounted: 1, edges: 1, box: 2, life: 24 },
];
export type TrueLine = (typeof trueLines)[number];

/** Once so many of the last line's tools have been drawn, its list changes to a brand that lasts a quarter longer. */
export const secondBrand = { ...(trueLines[5] as TrueLine), product: 5, life: 30 };
const drawnBeforeChange = 44;

export const machineCount = 6;
export const personOf = (machine: number) => Math.floor(machine / 3);

export interface Order {
  id: number;
  operation: number;
  machine: number;
  quantity: number;
  startAt: number;
}

/** `at` is when it is entered. */
export type Booking = { at: number } & (
  | { kind: 'order'; order: Order }
  | { kind: 'brand' }
  | { kind: 'take'; product: number; quantity: number; person: number; order: Order | null }
  | { kind: 'report'; order: Order; startAt: number; endAt: number; good: number; scrap: number }
);

/** The spare sets of one line, and what is left of the mounted one. */
interface Supply {
  spare: TrueLine[];
  left: number;
  reserve: number;
}

interface Job {
  order: Order;
  good: number;
  supplies: Supply[];
  /** Where its leftovers wait. */
  shelf: string;
}

interface Period {
  /** A Monday's midnight. */
  start: number;
  days: number;
}

/** Log-normal, with a mean of 1. */
function luck(random: Random, spread: number) {
  const [a, b] = [random.between(1, 1e9) / 1e9, random.between(1, 1e9) / 1e9];
  const variance = Math.log(1 + spread ** 2);
  return Math.exp(Math.sqrt(-2 * variance * Math.log(a)) * Math.cos(2 * Math.PI * b) - variance / 2);
}

export function simulateShop(seed: number, { start = 0, days = 84, ...changed }: Partial<Habits & Period> = {}) {
  const habits = { ...usualHabits, ...changed };
  const random = seededRandom(seed);
  const bookings: Booking[] = [];
  const lines = [...trueLines];
  const shelves = new Map<string, Supply[][]>();
  const jobs: (Job | undefined)[] = [];
  /** Each set's life in pieces per edge, in the order of mounting. */
  const actual = new Map<TrueLine, number[]>([...trueLines, secondBrand].map((line) => [line, []]));
  let [orders, drawn] = [0, 0];

  function begin(machine: number, at: number) {
    const allowed = [...cycles.keys()].filter(
      (one) => habits.sideBySide || !jobs.some((job) => job?.order.operation === one),
    );
    if (allowed.length === 0) return undefined;
    const operation = random.pick(allowed);
    const quantity = Math.round((random.between(8, 48) * 60) / (cycles[operation] ?? 1));
    const order = { id: (orders += 1), operation, machine, quantity, startAt: at };
    bookings.push({ kind: 'order', at, order });
    const kind = habits.leftovers === 'anywhere' ? random.pick(shelfKinds) : habits.leftovers;
    const shelf = `${operation} ${kind} ${{ job: 0, machine, person: personOf(machine) }[kind]}`;
    const waiting = shelves.get(shelf)?.splice(0) ?? [];
    const supplies = lines.map((_, index) => {
      const left = waiting.flatMap((one) => one[index] ?? []);
      const spare = left.flatMap((one) => one.spare);
      return { spare, left: left.reduce((sum, one) => sum + one.left, 0), reserve: left[0]?.reserve ?? 0 };
    });
    return { order, good: 0, supplies, shelf };
  }

  function draw(line: TrueLine, supply: Supply, order: Order, at: number) {
    const person = personOf(order.machine);
    const running = jobs.flatMap((job) => (job && personOf(job.order.machine) === person ? job.order : []));
    const latest = running.reduce((a, b) => (b.startAt > a.startAt ? b : a));
    const throwOfDice = random.between(0, 999) / 1000;
    const named = throwOfDice < habits.unnamed ? null : throwOfDice < habits.unnamed + habits.misnamed ? latest : order;
    bookings.push({ kind: 'take', at, product: line.product, quantity: line.box, person, order: named });
    const sets = line.box / line.mounted;
    supply.spare.push(...Array.from({ length: sets }, () => line));
    supply.reserve = habits.drawEarly ? random.between(0, sets > 5 ? 2 : 1) : 0;
    if (line === trueLines[5] && (drawn += line.box) >= drawnBeforeChange) {
      lines[5] = secondBrand;
      bookings.push({ kind: 'brand', at });
    }
  }

  function cut(supply: Supply, index: number, order: Order, at: number) {
    if (supply.left < 0.5) {
      if (supply.spare.length <= supply.reserve) draw(lines[index] as TrueLine, supply, order, at);
      const set = supply.spare.shift() as TrueLine;
      const life = set.life * luck(random, habits.spread);
      actual.get(set)?.push(life);
      supply.left += life * set.edges;
    }
    supply.left -= 1;
  }

  function workShift(machine: number, startAt: number, until: number) {
    const job = jobs[machine];
    if (!job) return;
    const { order, supplies } = job;
    // Some days go better than others, and the work stops now and then.
    const cycle = (cycles[order.operation] ?? 1) * minute * (random.between(90, 125) / 100);
    const made = { good: 0, scrap: 0 };
    let at = startAt;
    for (; at + cycle <= until && job.good < order.quantity; at += cycle) {
      for (const [index, line] of lines.entries())
        if (line.operation === order.operation) cut(supplies[index] as Supply, index, order, Math.round(at));
      const outcome = random.chance(0.04) ? 'scrap' : 'good';
      made[outcome] += 1;
      if (outcome === 'good') job.good += 1;
      if (random.chance(cycle / (6 * hour))) at += random.between(10, 60) * minute;
    }
    const endAt = Math.min(until, Math.ceil(at / (30 * minute)) * 30 * minute);
    const late = random.chance(0.3) ? random.between(16, 72) * hour : 0;
    bookings.push({ kind: 'report', at: endAt + late, order, startAt, endAt, ...made });
    if (job.good < order.quantity) return;
    shelves.set(job.shelf, [...(shelves.get(job.shelf) ?? []), supplies]);
    jobs[machine] = undefined;
  }

  for (let date = 0; date < days; date += 1) {
    if (date % 7 >= 5) continue;
    const morning = start + date * day + 8 * hour;
    for (let machine = 0; machine < machineCount; machine += 1) jobs[machine] ??= begin(machine, morning);
    for (let machine = 0; machine < machineCount; machine += 1) workShift(machine, morning, morning + 8 * hour);
  }
  return { bookings: bookings.sort((a, b) => a.at - b.at), actual, habits };
}
