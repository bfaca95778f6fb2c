// Times on the wire are the factory's wall clock. They are treated as UTC, so this computer's zone has no effect.
import { parseWallClock, timeFormat, wallClock } from '@shared/core/time';

/** NaN for what is not a time, so that every comparison with it is false. */
export const wallMs = (text: string | null | undefined) => parseWallClock(text ?? '')?.valueOf() ?? Number.NaN;

export const wallText = (ms: number, format = timeFormat) => wallClock(ms, 'UTC').format(format);

/** Without the year and the seconds. */
export const shortTime = (text: string) => text.slice(5, 16);

export const shortSpan = ({ startAt, endAt }: { startAt: string; endAt: string }) =>
  `${shortTime(startAt)} – ${startAt.slice(0, 10) === endAt.slice(0, 10) ? endAt.slice(11, 16) : shortTime(endAt)}`;
