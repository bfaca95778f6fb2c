import type { Priority } from '@shared/production/flow';
import { found } from '@server/core/refusal';
import type { Workshop } from '../catalogue';
import { historyDays } from '../stage';

export interface DemoPart {
  name: string;
  drawingNumber: string;
  revision: string;
  material: string;
  customer: string;
  operations: { name: string; seconds: number; workshop: Workshop }[];
}

const mill = (name: string, seconds: number) => ({ name, seconds, workshop: 'milling' as const });
const turn = (name: string, seconds: number) => ({ name, seconds, workshop: 'turning' as const });

/** Invented customers. */
const [hydraulics, drives, robots, pumps] = ['澄江液压', '启辰传动', '云帆机器人', '浩源泵业'];

function part(name: string, drawing: string, material: string, customer: string, operations: DemoPart['operations']) {
  const [drawingNumber = '', revision = ''] = drawing.split(' ');
  return { name, drawingNumber, revision, material, customer, operations };
}

// oxfmt-ignore
export const demoParts = {
  valveBlock: part('液压阀块', 'HT-1101 C', '45钢', hydraulics, [mill('铣六面', 360), mill('钻孔攻丝', 420)]),
  pistonRod: part('活塞杆', 'HT-1102 A', '40Cr', hydraulics, [turn('粗车', 240), turn('精车螺纹', 270)]),
  cylinderCap: part('油缸端盖', 'HT-1103 B', 'QT500-7', hydraulics, [turn('车内外圆', 300), mill('钻油口', 240)]),
  fitting: part('过渡接头', 'HT-1104 A', '304不锈钢', hydraulics, [turn('车削成形', 210)]),
  driveShaft: part('传动轴', 'HT-2201 B', '42CrMo', drives, [turn('粗车', 330), turn('精车', 360), mill('铣键槽', 240)]),
  gearCase: part('减速箱体', 'HT-2202 D', 'HT250', drives, [mill('铣基准面', 480), mill('粗镗', 540), mill('精镗', 600), mill('钻孔攻丝', 420)]),
  flange: part('连接法兰', 'HT-2203 A', '45钢', drives, [turn('车端面内孔', 270), mill('钻螺栓孔', 180)]),
  bushing: part('轴套', 'HT-2204 A', '锡青铜', drives, [turn('车削成形', 180)]),
  jointHousing: part('关节壳体', 'HT-3301 B', '7075铝合金', robots, [mill('粗铣', 420), mill('精铣', 480)]),
  motorPlate: part('电机安装板', 'HT-3302 A', '6061铝合金', robots, [mill('铣削钻孔', 240)]),
  gripper: part('夹爪手指', 'HT-3303 C', '6061铝合金', robots, [mill('铣外形', 200)]),
  bearingSeat: part('轴承座', 'HT-3304 A', '45钢', robots, [turn('车轴承孔', 330), mill('铣底面钻孔', 300)]),
  impeller: part('叶轮', 'HT-4401 B', '316L不锈钢', pumps, [turn('车轮毂', 420), mill('铣叶片', 600)]),
  pumpShaft: part('泵轴', 'HT-4402 A', '2Cr13', pumps, [turn('粗车', 270), turn('精车', 300), mill('铣键槽', 180)]),
  gland: part('密封压盖', 'HT-4403 A', '304不锈钢', pumps, [turn('车削成形', 240)]),
} satisfies Record<string, DemoPart>;

export type PartKey = keyof typeof demoParts;

/** Days count from the present production day, which is 0. */
export interface Job {
  part: PartKey;
  /** Of the first operation. Each further one starts a day later, on the pieces passed on so far. */
  start: number;
  /** How long each operation runs. */
  days: number;
  /** Pieces a day. By default, what the slowest operation makes within one shift. */
  daily?: number;
  /** By default two days after the work ends. */
  due?: number;
  priority?: Priority;
  /** The share of the planned pace that is reached. */
  pace?: number;
  /** Where it leaves the usual path. */
  stop?: 'waiting' | 'sentBack' | 'withdrawn' | 'toPlan' | 'cancelled' | 'paused';
  mishap?: 'typo' | 'corrected' | 'short' | 'rework' | 'held' | 'squeezedIn' | 'changed';
}

/** The first gets the first milling machine, which is the `operator` account's. */
const runningNow: Job[] = [
  { part: 'motorPlate', start: -2, days: 5, priority: 'high' },
  { part: 'valveBlock', start: -3, days: 6, due: 4, priority: 'urgent', mishap: 'rework' },
  { part: 'driveShaft', start: -4, days: 6, mishap: 'typo' },
  { part: 'cylinderCap', start: -3, days: 5, due: -1, pace: 0.85, mishap: 'corrected' },
  { part: 'fitting', start: -3, days: 7 },
];

const troubled: Job[] = [
  { part: 'jointHousing', start: -8, days: 4, due: -2, priority: 'urgent', pace: 0.75 },
  { part: 'pistonRod', start: -9, days: 5, due: -1, stop: 'paused' },
  { part: 'flange', start: -7, days: 3, due: 1, mishap: 'held' },
  { part: 'gripper', start: -3, days: 3, due: 0, priority: 'urgent', mishap: 'short' },
  { part: 'gland', start: -1, days: 2, stop: 'cancelled' },
];

const ahead: Job[] = [
  { part: 'gripper', start: 1, days: 1, due: 2, priority: 'urgent', mishap: 'squeezedIn' },
  { part: 'gearCase', start: 2, days: 4, priority: 'high' },
  // Planned to end after it is due, which the schedule can mend.
  { part: 'pumpShaft', start: 3, days: 4, due: 6 },
  { part: 'bearingSeat', start: 4, days: 4, mishap: 'changed' },
  { part: 'bushing', start: 5, days: 4 },
  { part: 'impeller', start: 2, days: 3, priority: 'urgent', stop: 'toPlan' },
  { part: 'valveBlock', start: 8, days: 5, stop: 'toPlan' },
  { part: 'flange', start: 10, days: 4, stop: 'toPlan' },
  { part: 'jointHousing', start: 6, days: 3, priority: 'high', stop: 'waiting' },
  { part: 'pistonRod', start: 12, days: 6, stop: 'waiting' },
  { part: 'gland', start: 14, days: 4, stop: 'waiting' },
  { part: 'gearCase', start: 13, days: 3, stop: 'sentBack' },
  { part: 'bushing', start: 9, days: 2, stop: 'withdrawn' },
];

/**
 * Delivered orders whose last operations follow each other without a gap, from the first day of the history to the day
 * before `until`. So every day has its output. The latest part is listed first, and most orders were on time.
 */
function backToBack(parts: PartKey[], daily: number, until: number) {
  const jobs: Job[] = [];
  for (let end = until; end > -historyDays;) {
    const part = found(parts[jobs.length % parts.length]);
    const days = Math.min(5 + (jobs.length % 3), end + historyDays);
    end -= days;
    const start = end - (demoParts[part].operations.length - 1);
    jobs.push({ part, start, days, daily, ...(jobs.length % 7 === 4 && { due: start + days, priority: 'high' }) });
  }
  return jobs;
}

/**
 * Each run ends where the orders above take over its share of the output. They are sorted by their ends, because
 * reserving machines in any other order leaves gaps that no order fits.
 */
const past = [
  ...backToBack(['motorPlate', 'bushing', 'gripper', 'fitting', 'gland'], 280, -2),
  ...backToBack(
    ['valveBlock', 'flange', 'pumpShaft', 'bearingSeat', 'pistonRod', 'driveShaft', 'cylinderCap'],
    160,
    -8,
  ),
].toSorted((a, b) => b.start + b.days - (a.start + a.days));

export const orderBook = [...runningNow, ...troubled, ...ahead, ...past];
