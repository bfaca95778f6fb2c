import { portalStatement } from '@shared/purchasing/portal';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { pageOf, selected, workbook } from '../statements/endpoints';
import { sheetOf } from '../statements/reading';

const own = <Asked extends { supplierId?: number }>({ actor }: Reading, asked: Asked): Asked => ({
  ...asked,
  supplierId: actor.supplierId ?? asked.supplierId,
});

const withoutNotes = <Line extends object>(line: Line) => ({ ...line, note: '', remark: '', decider: '' });

export const portalStatementEndpoints = [
  read(portalStatement.list, async (reading, query) => {
    const { rows } = await selected(reading, own(reading, query));
    return pageOf(rows.map(withoutNotes), query);
  }),
  // The list has no column for the notes, and so its workbook has none.
  read(portalStatement.export, (reading, query) => workbook(reading, portalStatement.list, own(reading, query)), {
    inWorker: true,
  }),
  read(portalStatement.sheet, async (reading, input) => {
    const sheet = await sheetOf(reading, own(reading, input));
    return { ...sheet, lines: sheet.lines.map(withoutNotes) };
  }),
];
