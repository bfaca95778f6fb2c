// One product's stock as the jobs draw on it, in the order in which they start.
import { exact } from '@shared/tooling/need';

/** Some tools. `life` is what they have left together, where a new one has 1. */
export interface Tools {
  count: number;
  life: number;
}

export const noTools: Tools = { count: 0, life: 0 };

export const sumOf = <Item>(items: readonly Item[], figure: (item: Item) => number) =>
  items.reduce((sum, item) => sum + figure(item), 0);

/** What a job still has to get. Each shelf that serves it takes its part off. */
export interface Request {
  from: number;
  count: number;
  /** Those of them that the job does not use up, if they are new when it gets them. */
  spare: Tools;
  backAt: number;
}

/**
 * Tools that come back keep their wear, so that ten jobs of half a life each use up five tools. Wear is pooled: a job
 * takes on as much of it as it has life to spare.
 */
export class Shelf {
  private count = 0;
  private life = 0;
  private out: (Tools & { backAt: number })[] = [];
  /** The fewest whole tools that it has had. No job that it serves would miss these. */
  lowest: number;

  constructor(stock: number) {
    this.add({ count: stock, life: stock });
    this.lowest = stock;
  }

  add({ count, life }: Tools) {
    this.count += count;
    this.life += life;
  }

  expect({ count, life }: Tools, backAt: number) {
    if (exact(life) > 0) this.out.push({ count, life, backAt });
  }

  /** Its whole tools at a time, which must not be before the last one asked about. */
  wholeAt(time: number) {
    for (const tools of this.out) if (tools.backAt <= time) this.add(tools);
    this.out = this.out.filter(({ backAt }) => backAt > time);
    return Math.floor(exact(this.life));
  }

  /** Serves what it can. `back` of those `given` will return, and `left` more would have served. */
  serve(request: Request) {
    const { from, spare, backAt } = request;
    this.wholeAt(from);
    const free = Math.min(this.count, Math.floor(exact(this.life + spare.life)));
    const given = Math.min(free, request.count);
    const count = Math.min(given, spare.count);
    const life = Math.min(count, spare.life);
    const wear = Math.min(this.count - this.life, life);
    this.add({ count: -given, life: wear - given });
    this.expect({ count, life: life - wear }, backAt);
    this.lowest = Math.min(this.lowest, Math.floor(exact(this.life)));

    request.count -= given;
    request.spare = { count: spare.count - count, life: spare.life - life };
    return { given, back: exact(life - wear) > 0 ? count : 0, left: free - given };
  }
}
