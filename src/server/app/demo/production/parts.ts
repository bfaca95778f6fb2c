import type { Workshop } from '../catalogue';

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

// prettier-ignore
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
