import type { Parsed } from '@shared/core/api/route';
import { calls } from '@shared/production/calls';
import { can } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { chosenRow, findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { write } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { announceCall, endCallAlarms, restateCall } from './call-alarms';
import { callListEndpoints } from './call-rows';
import { beginFault, endFault } from './fault-state';
import { callRuleEndpoints } from './rules';

type Call = Row<'helpCall'>;

const longestNotes = 1000;

async function addNote(work: Work, call: Call, machine: Row<'machine'>, note: string) {
  if (call.note.includes(note)) return;
  const notes = call.note ? `${call.note} / ${note}` : note;
  if (notes.length > longestNotes) throw new Refusal('call.error.notesFull', { max: longestNotes }, { field: 'note' });
  await work.tx.updateTable('helpCall').set({ note: notes }).where('id', '=', call.id).execute();
  await restateCall(work, { ...call, note: notes }, machine);
}

/** Someone who helps out in another workshop calls from the machine of their job there. */
async function requireAtMachine({ tx, scope, actor }: Work, machine: Row<'machine'>) {
  if (scope.covers(machine)) return;
  const own = { machineId: machine.id, operatorId: actor.id };
  const job = await tx
    .selectFrom('productionPlan')
    .select('id')
    .where((eb) => eb.and(own))
    .limit(1)
    .executeTakeFirst();
  if (!job) throw new Refusal('call.error.otherWorkshop', {}, { code: 403 });
}

async function raiseCall(work: Work, { machineId, kind, note }: Parsed<typeof calls.raise>) {
  const { tx, actor, now } = work;
  await requireAtMachine(work, await chosenRow(tx, 'machine', machineId, 'machineId'));
  const machine = await lockRow(tx, 'machine', machineId);
  const open = await tx
    .selectFrom('helpCall')
    .selectAll()
    .where((eb) => eb.and({ machineId, kind }))
    .where('closedAt', 'is', null)
    .executeTakeFirst();
  work.changed('call', { orgId: machine.orgId, ownerId: open?.callerId ?? actor.id });
  if (open) {
    await addNote(work, open, machine, note);
    return { id: open.id, isNew: false, told: [] };
  }

  const stateBeforeId = kind === 'fault' ? await beginFault(work, machineId, note) : null;
  const call = await tx
    .insertInto('helpCall')
    .values({ machineId, kind, note, callerId: actor.id, callerName: actor.name, calledAt: now, stateBeforeId })
    .returningAll()
    .executeTakeFirstOrThrow();
  return { id: call.id, isNew: true, told: await announceCall(work, call, machine) };
}

/** Its machine is locked first, as when a call is made. */
async function lockCall({ tx, scope, changed }: Work, id: number) {
  const { machineId, callerId } = found(await findRow(tx, 'helpCall', id));
  const owner = { orgId: (await lockRow(tx, 'machine', machineId)).orgId, ownerId: callerId };
  scope.require(owner);
  changed('call', owner);
  return lockRow(tx, 'helpCall', id);
}

function requireOpen({ status, closerName }: Call) {
  if (status === 'resolved' || status === 'withdrawn') throw new Refusal(`call.error.${status}`, { name: closerName });
}

const answerBy = ({ actor, now }: Work) => ({ answererId: actor.id, answererName: actor.name, answeredAt: now });

async function answerCall(work: Work, { id }: { id: number }) {
  const call = await lockCall(work, id);
  requireOpen(call);
  if (call.answererId === work.actor.id) return;
  if (call.status === 'answered') throw new Refusal('call.error.answered', { name: call.answererName });
  await work.tx
    .updateTable('helpCall')
    .set({ status: 'answered', ...answerBy(work) })
    .where('id', '=', id)
    .execute();
  await endCallAlarms(work, call);
}

async function closeCall(work: Work, id: number, status: 'resolved' | 'withdrawn', result = '') {
  const { tx, actor, now } = work;
  const call = await lockCall(work, id);
  // A second tap.
  if (call.status === status && call.closerName === actor.name && (!result || result === call.result)) return;
  requireOpen(call);
  const isCaller = call.callerId === actor.id;
  const mayAnswer = can(actor, calls.answer.permission);
  if (status === 'withdrawn' && !isCaller && !mayAnswer)
    throw new Refusal('call.error.notYours', { name: call.callerName });

  // Whoever came and put it right without saying so first has answered by now.
  const cameUnannounced = status === 'resolved' && call.status === 'waiting' && mayAnswer && !isCaller;
  await tx
    .updateTable('helpCall')
    .set({ status, result, closedAt: now, closerName: actor.name, ...(cameUnannounced && answerBy(work)) })
    .where('id', '=', id)
    .execute();
  await endCallAlarms(work, call);
  if (call.kind === 'fault') await endFault(work, call, status);
}

export const callEndpoints = [
  ...callListEndpoints,
  ...callRuleEndpoints,
  write(calls.raise, raiseCall),
  write(calls.answer, answerCall),
  write(calls.resolve, (work, { id, result }) => closeCall(work, id, 'resolved', result)),
  write(calls.withdraw, (work, { id }) => closeCall(work, id, 'withdrawn')),
];
