// Whether two rules could give the same number, as a scanner reads it.
import { scanKey } from '@shared/core/scan-text';
import { dateTokens } from '@shared/system/numbering';
import type { Segment } from './segments';

/** What can stand at each position of a number. No fixed text has a `*` or a `%`. */
type Shape = string[];
const [anyCharacter, anyDigit] = ['*', '%'];

/** A serial is taken at its set width. The caller's input has a shape for each length that it may have. */
function shapesOf(segments: readonly Segment[]): Shape[] {
  const inputWidth = segments.find(({ kind }) => kind === 'input')?.width ?? 1;
  return Array.from({ length: inputWidth }, (_, index) => {
    const parts = segments.map(({ kind, value, width, start }) => {
      if (kind === 'input') return anyCharacter.repeat(index + 1);
      if (kind === 'serial') return anyDigit.repeat(Math.max(width, String(start).length));
      return kind === 'date' ? value.replace(dateTokens, (token) => anyDigit.repeat(token.length)) : scanKey(value);
    });
    return parts.join('').split('');
  });
}

const covers = (wide: string, narrow: string) =>
  wide === narrow || wide === anyCharacter || (wide === anyDigit && /\d/.test(narrow));

const agree = (a: Shape, b: Shape) =>
  a.length === b.length && a.every((one, index) => covers(one, b[index] ?? '') || covers(b[index] ?? '', one));

export function mayOverlap(a: readonly Segment[], b: readonly Segment[]) {
  const others = shapesOf(b);
  return shapesOf(a).some((shape) => others.some((other) => agree(shape, other)));
}
