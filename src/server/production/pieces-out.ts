import { instantOf, parseWallClock } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { found } from '@server/core/refusal';

/** Each dispatch that still has pieces at its supplier, the first due first. `dueAt` is the end of its promised day. */
export async function piecesOut({ db, settings }: Pick<Reading, 'db' | 'settings'>) {
  const rows = await db
    .selectFrom('dispatch')
    .innerJoin('dispatchNote as note', 'note.id', 'dispatch.noteId')
    .select(['dispatch.stepId', 'dispatch.piecesOut as pieces', 'note.sentAt', 'dispatch.promisedOn'])
    .where((eb) => eb('dispatch.piecesOut', '>', eb.lit(0)))
    .orderBy('dispatch.promisedOn')
    .orderBy('dispatch.id')
    .execute();
  return rows.map(({ stepId, pieces, sentAt, promisedOn }) => ({
    stepId,
    pieces,
    sentAt,
    dueAt: instantOf(found(parseWallClock(promisedOn)).add(1, 'day'), settings.timeZone),
  }));
}
