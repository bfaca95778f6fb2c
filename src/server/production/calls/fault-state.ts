// What a fault call does to its machine's state.
import { faultReason } from '@shared/plant/machine-states';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { lockState, setState } from '@server/plant/states/state-log';

/** Its job stays on the machine. Resolves to the id of the span that held until now, if one did. */
export async function beginFault(work: Work, machineId: number, note: string) {
  const { last } = await lockState(work, machineId);
  if (!last?.holds || last.state !== 'fault') {
    const { planId = null, operatorId = null } = last ?? {};
    await setState(work, machineId, {
      state: 'fault',
      source: 'person',
      reason: faultReason,
      note,
      planId,
      operatorId,
    });
  }
  return last?.holds ? last.id : null;
}

/**
 * A repaired machine stands until someone starts it, and a withdrawn call gives back what was before it. Where nobody
 * reports states it is unknown again, since "idle" would be a guess. A machine that has been started meanwhile is left so.
 */
export async function endFault(work: Work, call: Row<'helpCall'>, ending: 'resolved' | 'withdrawn') {
  const { machineId, stateBeforeId } = call;
  const { last } = await lockState(work, machineId);
  if (!last?.holds || last.state !== 'fault') return;
  const before = stateBeforeId === null ? undefined : await findRow(work.tx, 'machineState', stateBeforeId);
  const kept = { source: 'person', planId: last.planId, operatorId: last.operatorId } as const;

  if (ending === 'withdrawn' && before?.state === 'fault') return;
  if (ending === 'withdrawn' && before?.planId === last.planId)
    return setState(work, machineId, { ...kept, state: before.state, reason: before.reason, note: before.note });
  const isReported = last.planId !== null || (!!before && before.state !== 'unknown');
  await setState(work, machineId, { ...kept, state: isReported ? 'idle' : 'unknown' });
}
