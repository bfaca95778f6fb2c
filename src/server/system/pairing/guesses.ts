// Slows the guessing of badge numbers, at a counter and at a cabinet.
import { asScanned } from '@shared/core/scan-text';
import { isPrintedBadge } from '@shared/system/badges';
import { minute } from '@shared/core/time';
import { lockRow } from '@server/core/db/rows';
import type { Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { isPersonalCode } from '../access/personal-code';

/** Unknown numbers and wrong PINs that one place takes in a period, which begins with the first of them. */
const guessing = { tries: 10, period: 5 * minute };

/** Printed badges and personal codes are random, so they need no PIN and guessing never holds them up. */
export const isNumber = (scanned: string) => !isPrintedBadge(scanned) && !isPersonalCode(asScanned(scanned));

/** Locks the place's row, so that simultaneous guesses are counted one by one. A right try resets nothing. */
export async function guessesAt(tx: Tx, table: 'device' | 'cabinet', id: number, now: number) {
  const { wrongTries, firstWrongAt } = await lockRow(tx, table, id);
  // A period that lies ahead began before the clock was set back.
  const [since, tries] =
    firstWrongAt !== null && Math.abs(now - firstWrongAt) < guessing.period ? [firstWrongAt, wrongTries] : [now, 0];
  const minutes = Math.ceil((since + guessing.period - now) / minute);
  return {
    pause: tries >= guessing.tries ? new Refusal('device.error.paused', { minutes }) : undefined,
    count: () =>
      tx
        .updateTable(table)
        .set({ wrongTries: tries + 1, firstWrongAt: since })
        .where('id', '=', id)
        .execute(),
  };
}
