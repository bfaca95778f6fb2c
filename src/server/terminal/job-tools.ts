// A job's tool list with what is due, and its first piece with what was measured.
import type { Measurement } from '@shared/production/checks';
import { bench } from '@shared/terminal/tools';
import { toolsDue } from '@shared/tooling/due';
import { tName } from '@shared/tooling/t-numbers';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { historyOf, passOf, stateOf } from '@server/production/checks/first-piece-state';
import { visiblePlans } from '@server/production/plans/plan-rows';
import { dueRows } from '@server/tooling/due/due-list';
import { linesOfPart } from '@server/tooling/lists/list-rows';

const jobOf = async (reading: Reading, id: number) =>
  found(
    await visiblePlans(reading)
      .select(['productionOrder.partId', 'step.operationId'])
      .where('plan.id', '=', id)
      .executeTakeFirst(),
  );

async function toolsOf(reading: Reading, { id }: { id: number }) {
  const job = await jobOf(reading, id);
  const lines = await linesOfPart(reading.db, job.partId)
    .where('toolLine.operationId', '=', job.operationId ?? 0)
    .execute();
  const showsDue = lines.length > 0 && can(reading.actor, toolsDue.list.permission);
  const due = showsDue ? await dueRows(reading, { machineId: job.machineId }) : [];
  return {
    job,
    lines: lines.map((line) =>
      Object.assign(line, {
        station: tName(line.tNumber),
        due: due.find((row) => row.id === id && row.tNumber === line.tNumber) ?? null,
      }),
    ),
  };
}

async function firstPieceOf(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  const job = await jobOf(reading, id);
  if (!job.firstPiece) return { job, firstPiece: null };
  const history = await historyOf(db, job);
  const stated = stateOf(history);
  const check = stated.state === 'failed' ? history.checks.at(-1) : passOf(history);
  const stored = check && found(await findRow(db, 'pieceCheck', check.id)).measurements;
  const measurements = JSON.parse(stored ?? '[]') as Measurement[];
  const afterToolChange = Number(stated.state === 'asked' && !!history.open?.takeId);
  return { job, firstPiece: { ...stated, afterToolChange, measurements } };
}

export const jobToolEndpoints = [read(bench.tools, toolsOf), read(bench.firstPiece, firstPieceOf)];
