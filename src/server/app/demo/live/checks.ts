// The live shop's inspector keeps up with its machines, so that no check holds them up.
import { checks } from '@shared/production/checks';
import { firstPieces } from '@shared/production/first-pieces';
import { findRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { dimensionsOf } from '@server/production/checks/dimensions';
import { historyOf, passOf, type SetUp } from '@server/production/checks/first-piece-state';
import { measuredAt } from '../production/checks';
import type { Call } from './scene';

/** What the inspector does before and after a report on this operation and machine. */
export async function checksAround(db: Db, { stepId, machineId }: SetUp) {
  const step = found(await findRow(db, 'orderStep', stepId));
  const isHeld = step.firstPiece && !passOf(await historyOf(db, { stepId, machineId }));
  const measured = measuredAt(await dimensionsOf(db, step.operationId), 0.5);
  return {
    async before(call: Call) {
      if (isHeld) await call('inspector', firstPieces.check, { stepId, machineId, measured, passed: true });
    },
    async after(call: Call, reportId: number, accepted: number) {
      if (step.inspected) await call('inspector', checks.inspect, { reportId, accepted });
    },
  };
}
