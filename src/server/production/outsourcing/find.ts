// Dispatch notes, as the search box and a scan find them.
import { sql, type Expression, type SqlBool } from 'kysely';
import { formatDate } from '@shared/core/time';
import { outsourcing } from '@shared/production/outsourcing';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { exactly, searchLimit, spellingsOf, type Finder } from '@server/system/find/finder';
import { visibleDispatches } from './dispatch-rows';

async function notesWhere(reading: Reading, test: Expression<SqlBool>, text = '') {
  const { t, settings } = reading;
  const notes = await visibleDispatches(reading)
    .select(['note.id', 'note.code', 'note.sentAt', 'supplier.name as supplierName'])
    .select(({ ref }) => exactly(text, ref('note.code')))
    .select(sql<number>`sum(dispatch."piecesOut")`.as('piecesOut'))
    .where(test)
    .groupBy(['note.id', 'note.code', 'note.sentAt', 'supplier.name'])
    .orderBy('exact', 'desc')
    .orderBy('note.id', 'desc')
    .limit(searchLimit)
    .execute();
  return notes.map(({ id, code, exact, supplierName, sentAt, piecesOut }) => ({
    id,
    code,
    exact,
    title: code,
    facts: [
      supplierName,
      formatDate(sentAt, settings.timeZone),
      piecesOut > 0 ? t('outsource.stillOut', { pieces: piecesOut }) : t('outsource.noneOut'),
    ],
  }));
}

export const dispatchFinder: Finder = {
  kind: 'dispatchNote',
  shownBy: outsourcing.all,
  search: (reading, text) => notesWhere(reading, matchesWords([sql.ref('note.code')], text), text),
  scan: (reading, scan) => notesWhere(reading, sql<SqlBool>`note.code in (${sql.join(spellingsOf(scan))})`),
};
