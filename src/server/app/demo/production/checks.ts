// First pieces and inspections between operations, on two of the demo's parts.
import type { Sent } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { checks } from '@shared/production/checks';
import { dimensions, type Dimension } from '@shared/production/dimensions';
import { firstPieces } from '@shared/production/first-pieces';
import { isGoodBad } from '@shared/production/tolerances';
import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { dimensionsOf } from '@server/production/checks/dimensions';
import { historyOf, passOf } from '@server/production/checks/first-piece-state';
import { stepsOf } from '@server/production/order-access';
import type { Story } from '../timeline';
import { demoParts, type DemoPart, type Job } from './order-book';
import type { ProductionStage, Reservation } from './stage';

type Line = [name: string, tolerance: string, gauge: string, unit?: string];

// oxfmt-ignore
const toMeasure = new Map<DemoPart, Record<string, Line[]>>([
  [demoParts.driveShaft, {
    粗车: [['外圆', 'Φ36 +0.5/+0.3', '游标卡尺'], ['总长', '182 ±0.3', '游标卡尺']],
    精车: [
      ['轴承位', 'Φ35 +0.018/+0.002', '外径千分尺'],
      ['油封位', 'Φ32 0/-0.062', '外径千分尺'],
      ['径向跳动', '≤0.02', '百分表'],
      ['粗糙度', 'Ra≤0.8', '粗糙度仪', 'μm'],
      ['端部螺纹', 'M24×1.5-6g', '螺纹环规', ''],
    ],
    铣键槽: [['键槽宽', '10 0/-0.036', '内径量表'], ['键槽深', '5 +0.2/0', '深度尺']],
  }],
  [demoParts.gearCase, {
    铣基准面: [['平面度', '≤0.03', '平台、百分表'], ['总高', '160 ±0.1', '高度尺']],
    精镗: [['轴承孔', 'Φ72H7 +0.03/0', '内径量表'], ['中心距', '125 ±0.03', '三坐标']],
  }],
]);

export const checksOn = (operation: string, part: DemoPart) => ({
  firstPiece: toMeasure.has(part) && ['精车', '铣基准面'].includes(operation),
  inspected: toMeasure.has(part) && ['精车', '精镗'].includes(operation),
});

export async function listDimensions({ call, accounts }: ProductionStage, part: DemoPart, id: number) {
  const lists = toMeasure.get(part);
  if (!lists) return;
  const { operations } = await call(accounts.planner, dimensions.ofPart, { id });
  const listOf = (operation: string) =>
    (lists[operation] ?? []).map(([name, tolerance, gauge, unit = 'mm']) => ({ name, tolerance, gauge, unit }));
  await call(accounts.planner, dimensions.save, {
    partId: id,
    operations: operations.map((one) => ({ id: one.id, dimensions: listOf(one.name) })),
  });
}

/** A value for each dimension and sample. A share says where it lies between the limits, so over 1 is out. */
export const measuredAt = (listed: readonly Dimension[], ...shares: number[]) =>
  listed.map((dimension, index) => {
    const [low, high] = [Number(dimension.low), Number(dimension.high)];
    const valueAt = (share: number) => (low + (high - low) * (index === 0 ? share : share / 4 + 0.4)).toFixed(3);
    return { dimensionId: dimension.id, values: shares.map((one) => (isGoodBad(dimension) ? 'good' : valueAt(one))) };
  });

async function setUpOf({ present: { tx } }: ProductionStage, planId: number) {
  const { orderId, stepId, machineId } = found(await findRow(tx, 'productionPlan', planId));
  const step = found((await stepsOf(tx, orderId)).find(({ id }) => id === stepId));
  return { step, setUp: { stepId, machineId }, listed: await dimensionsOf(tx, step.operationId) };
}

/** At the start of an operation. On a job with a mishap, the first try is oversize. */
export async function* checkFirstPiece(stage: ProductionStage, job: Job, planId: number, place: Reservation): Story {
  const { call, after, accounts } = stage;
  const { step, setUp, listed } = await setUpOf(stage, planId);
  if (!step.firstPiece) return;
  const operator = found(place.crew[0]);
  for (const share of job.mishap ? [1.4, 0.5] : [0.6]) {
    yield after(25 * minute);
    await call(operator, firstPieces.ask, setUp);
    yield after(12 * minute);
    const note = share > 1 ? '轴承位偏大，请调整刀补' : undefined;
    await call(accounts.inspector, firstPieces.check, { ...setUp, measured: measuredAt(listed, share), note });
  }
}

/** A tool change has asked for a new first piece. The inspector comes before the shift's output is reported. */
export async function checkAfterToolChange(stage: ProductionStage, planId: number) {
  const { step, setUp, listed } = await setUpOf(stage, planId);
  if (step.firstPiece && !passOf(await historyOf(stage.present.tx, setUp)))
    await stage.call(stage.accounts.inspector, firstPieces.check, { ...setUp, measured: measuredAt(listed, 0.5) });
}

/** A job that is still ahead has been set up early, and its first piece waits for the inspector. */
export async function* askAhead(stage: ProductionStage, planId: number, place: Reservation): Story {
  const { step, setUp } = await setUpOf(stage, planId);
  if (!step.firstPiece || place.from <= 0) return;
  yield stage.present.now - 15 * minute;
  await stage.call(found(place.crew[0]), firstPieces.ask, { ...setUp, note: '提前试切' });
}

/** How many of a report's good pieces go on. Those of the last minutes still wait for the inspector. */
export async function passOn(
  stage: ProductionStage,
  report: { id: number; planId: number; good: number },
  hasFaults: boolean,
) {
  const { call, accounts } = stage;
  const { id: reportId, good } = report;
  const { step, listed } = await setUpOf(stage, report.planId);
  if (!step.inspected) return good;
  if (stage.now() > stage.present.now - 45 * minute) return 0;
  const form: Sent<typeof checks.inspect> = hasFaults
    ? {
        reportId,
        accepted: good - 2,
        rework: 1,
        rejected: 1,
        defects: ['size'],
        measured: measuredAt(listed, 0.5, 1.3, -0.4),
      }
    : { reportId, accepted: good, measured: measuredAt(listed, ...[0.4, 0.7].slice(0, good)) };
  await call(accounts.inspector, checks.inspect, form);
  return form.accepted;
}
