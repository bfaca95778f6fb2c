import { portalStatement } from '@shared/purchasing/portal';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { pageOf, selected, workbook } from '../statements/endpoints';
import { summaryOf } from '../statements/reading';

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
    const asked = own(reading, input);
    const summary = await summaryOf(reading, asked);
    const supplierName = found(await findRow(reading.db, 'supplier', asked.supplierId)).name;
    return { ...summary, supplierName, lines: summary.lines.map(withoutNotes) };
  }),
];
