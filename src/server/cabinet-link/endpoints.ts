import { discrepancies } from '@shared/cabinet-link/cabinet-events';
import { cabinetLink, simulation } from '@shared/cabinet-link/link';
import { findRow } from '@server/core/db/rows';
import { read, write } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { lockVisibleCabinet } from '@server/stock/cabinets/cabinets';
import { openSlot } from './cabinets/doors';
import { issueSecret, revokeSecret } from './cabinets/linked';
import { isSimulating, openDoorOf, setSimulating } from './demo-simulation';
import { bookDiscrepancy, closeDiscrepancy } from './events/discrepancies';
import { eventListEndpoints } from './events/lists';
import { readLinkState } from './link-state';

export const cabinetLinkEndpoints = [
  read(cabinetLink.get, async ({ db, scope, t }, { id }) => {
    const cabinet = found(await findRow(db, 'cabinet', id));
    scope.require(cabinet);
    const secret = await db
      .selectFrom('cabinetSecret')
      .select('issuedAt')
      .where('cabinetId', '=', id)
      .executeTakeFirst();
    const { problem, ...broker } = await readLinkState(db);
    return {
      ...cabinet,
      userName: cabinet.serialNumber,
      plainRefused: cabinet.allowsPlain ? 0 : cabinet.plainRefused,
      issuedAt: secret?.issuedAt ?? null,
      broker: { ...broker, problem: problem ? t(problem.key, problem.params) : '' },
    };
  }),
  write(cabinetLink.issueSecret, async (work, { id }) => issueSecret(work, await lockVisibleCabinet(work, id))),
  write(cabinetLink.revokeSecret, async (work, { id }) => revokeSecret(work, await lockVisibleCabinet(work, id))),
  write(cabinetLink.openSlot, openSlot),

  ...eventListEndpoints,
  write(discrepancies.book, bookDiscrepancy),
  write(discrepancies.close, closeDiscrepancy),

  read(simulation.get, async ({ db }) => ({ running: Number(await isSimulating(db)) })),
  read(simulation.door, openDoorOf),
  write(simulation.set, setSimulating),
];
