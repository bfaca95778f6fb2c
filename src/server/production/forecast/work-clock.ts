// A machine's time, counted only while it works. On that scale a job is one unbroken stretch, however many nights it spans.
import { day } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';

/** The first index below `length` at which `isPast` holds, or `length`. It must hold from there on. */
export function firstIndex(length: number, isPast: (index: number) => boolean) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export const roundUp = (time: number, unit: number) => Math.ceil(time / unit) * unit;

export const overlap = (a: Span, b: Span) => a.from < b.until && b.from < a.until;

/** The calendar is read in pieces of this length, as far ahead as the work goes. */
const piece = 14 * day;

/** Turns instants into the working time that has passed by then, and back. Past its range, work never ends. */
export class WorkClock {
  /** `before` is the working time of all earlier spans. */
  private readonly spans: (Span & { before: number })[] = [];
  private total = 0;
  private readUntil: number;

  constructor(
    private readonly range: Span,
    private readonly workingSpans: (span: Span) => readonly Span[],
  ) {
    this.readUntil = range.from;
  }

  private readOn() {
    const next = { from: this.readUntil, until: Math.min(this.readUntil + piece, this.range.until) };
    if (next.from >= next.until) return false;
    for (const { from, until } of this.workingSpans(next)) {
      this.spans.push({ from, until, before: this.total });
      this.total += until - from;
    }
    this.readUntil = next.until;
    return true;
  }

  workedBy(instant: number) {
    while (this.readUntil < instant && this.readOn());
    const span = this.spans[firstIndex(this.spans.length, (index) => (this.spans[index]?.from ?? 0) > instant) - 1];
    return span ? span.before + Math.min(instant, span.until) - span.from : 0;
  }

  workedIn({ from, until }: Span) {
    return this.workedBy(until) - this.workedBy(from);
  }

  private instantOf(worked: number, isPast: (before: number) => boolean) {
    while (!isPast(this.total)) if (!this.readOn()) return Infinity;
    const span = this.spans[firstIndex(this.spans.length, (index) => isPast(this.spans[index]?.before ?? 0)) - 1];
    return span ? span.from + worked - span.before : this.range.from;
  }

  /** Work that starts as a shift ends starts with the next one. */
  startAt(worked: number) {
    return this.instantOf(worked, (before) => before > worked);
  }

  /** Work that ends as a shift does ends in that shift. */
  endAt(worked: number) {
    return this.instantOf(worked, (before) => before >= worked);
  }

  /** When so much work is done, if it goes on from `instant`. */
  after(instant: number, work: number) {
    return Math.max(instant, this.endAt(this.workedBy(instant) + work));
  }
}

/** The stretches of a work clock that are taken. One of no length, from work outside the calendar, is not run across. */
export class BusyTime {
  /** In order, and merged where they touch. */
  private readonly taken: Span[] = [];

  private firstEndingAfter(worked: number) {
    return firstIndex(this.taken.length, (index) => (this.taken[index]?.until ?? 0) > worked);
  }

  take({ from, until }: Span) {
    const first = firstIndex(this.taken.length, (index) => (this.taken[index]?.until ?? 0) >= from);
    const end = firstIndex(this.taken.length, (index) => (this.taken[index]?.from ?? 0) > until);
    const touched = this.taken.slice(first, end);
    this.taken.splice(first, touched.length, {
      from: Math.min(from, touched[0]?.from ?? from),
      until: Math.max(until, touched.at(-1)?.until ?? until),
    });
  }

  /** The earliest start, from `worked` on, of a free stretch of this length. */
  firstFree(worked: number, length: number) {
    let start = worked;
    for (let index = this.firstEndingAfter(worked); ; index += 1) {
      const next = this.taken[index];
      if (!next || next.from >= start + length) return start;
      start = next.until;
    }
  }
}
