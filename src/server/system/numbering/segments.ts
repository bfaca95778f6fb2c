import type { Dayjs } from 'dayjs';
import { dateTokens, serialDigits } from '@shared/system/numbering';
import type { Db, Row } from '@server/core/db/schema';
import type { HasModules } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { builtInRule } from './built-in-rules';

export type Segment = Pick<Row<'numberSegment'>, 'kind' | 'value' | 'start' | 'step' | 'width' | 'reset'>;

const mostSegments = 10;
const longestAddedNumber = 64;

export const segmentsOf = (db: Db, ruleId: number) =>
  db.selectFrom('numberSegment').selectAll().where('ruleId', '=', ruleId).orderBy('sort').orderBy('id').execute();

export function render(segments: readonly Segment[], today: Dayjs, input: string, serial: number): string {
  const parts = segments.map(({ kind, value, width }) => {
    if (kind === 'date') return value.replace(dateTokens, (token) => today.format(token.toUpperCase()));
    if (kind === 'serial') return String(serial).padStart(width, '0');
    return kind === 'input' ? input : value;
  });
  return parts.join('');
}

export function serialOf(segments: readonly Segment[]): Segment {
  const [serial, second] = segments.filter(({ kind }) => kind === 'serial');
  if (!serial || second) throw new Refusal('numberSegment.error.oneSerial', {}, { field: 'kind' });
  return serial;
}

/** What the date must show, so that a counter that starts again cannot repeat a number. */
const shownFor = { year: ['yy'], month: ['yy', 'MM'], day: ['yy', 'MM', 'dd'] };

const longest = ({ kind, value, width }: Segment) =>
  ({ text: value.length, date: value.length, input: width, serial: serialDigits })[kind];

/** Refuses segments that could fail to give a number. Every saved state passes this, so editing never stops the shop. */
export function requireUsable(context: HasModules, ruleKey: string, segments: readonly Segment[]) {
  const builtIn = builtInRule(context, ruleKey);
  const { reset } = serialOf(segments);
  if (segments.length > mostSegments) throw new Refusal('numberSegment.error.tooMany', { limit: mostSegments });

  const inputs = segments.filter(({ kind }) => kind === 'input').length;
  if (inputs > (builtIn ? 0 : 1))
    throw new Refusal(builtIn ? 'numberSegment.error.noInput' : 'numberSegment.error.oneInput', {}, { field: 'kind' });

  const dates = segments.filter(({ kind }) => kind === 'date');
  if (reset !== 'never' && !shownFor[reset].every((token) => dates.some(({ value }) => value.includes(token))))
    throw new Refusal('numberSegment.error.resetNotShown', { format: shownFor[reset].join('') }, { field: 'reset' });

  const length = segments.reduce((sum, segment) => sum + longest(segment), 0);
  const limit = builtIn ? (builtIn.maxLength ?? 50) : longestAddedNumber;
  if (length > limit)
    throw new Refusal('numberSegment.error.tooLong', { length, limit, digits: serialDigits }, { field: 'value' });
}
