// Slows the guessing of badge numbers, at a counter and at a cabinet.
import { asScanned } from '@shared/core/scan-text';
import { minute } from '@shared/core/time';
import { isPrintedBadge } from '@shared/system/badges';
import { Refusal } from '@server/core/refusal';
import { isPersonalCode } from '../access/personal-code';

/** Unknown numbers and wrong PINs that one place takes in a period, which begins with the first of them. */
const guessing = { tries: 10, period: 5 * minute };

/** Printed badges and personal codes are random, so they need no PIN and guessing never holds them up. */
export const isNumber = (scanned: string) => !isPrintedBadge(scanned) && !isPersonalCode(asScanned(scanned));

/** The count that a counter or a cabinet stores. A right try resets nothing. */
export interface WrongTries {
  wrongTries: number;
  firstWrongAt: number | null;
}

/** `counted` is what to store if this try is wrong too. Lock the row first, so that simultaneous guesses all count. */
export function guessesAt({ wrongTries, firstWrongAt }: WrongTries, now: number) {
  // A period that lies ahead began before the clock was set back.
  const [since, tries] =
    firstWrongAt !== null && Math.abs(now - firstWrongAt) < guessing.period ? [firstWrongAt, wrongTries] : [now, 0];
  const minutes = Math.ceil((since + guessing.period - now) / minute);
  return {
    pause: tries >= guessing.tries ? new Refusal('device.error.paused', { minutes }) : undefined,
    counted: { wrongTries: tries + 1, firstWrongAt: since },
  };
}
