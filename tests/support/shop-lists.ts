// A job shop's own lists of people, machines and parts, with the headers that it gave them.
import type { Rows } from './sheets';

export const staffList: Rows = [
  ['工号', '姓名', '部门', '岗位', '班次', '手机', 'IC卡号'],
  ['H001', '员工甲', 'CNC一车间', '操作员', '白班', '13800000001', '0008123456'],
  ['H002', '员工乙', 'CNC二车间', '操作员', '夜班', '', '0008123457'],
  ['H003', '员工丙', '刀具室', '仓管', '白班', '13800000003', '0008123458'],
];

export const machineList: Rows = [
  ['设备编号', '设备名称', '型号', '品牌', '车间', '系统', '行程'],
  ...Array.from({ length: 20 }, (_, index) => [
    `CNC-${String(index + 1).padStart(2, '0')}`,
    `加工中心${index + 1}`,
    'T-V856',
    '机床厂甲',
    'CNC一车间',
    'FANUC',
    '800*500',
  ]),
];

export const partList: Rows = [
  ['图号', '品名', '版本', '客户', '材质', '工序', '单件工时(分)', '计件单价'],
  ['HD-001', '阀体', 'A', '客户甲', 'AL6061', 'CNC一夹', 6, 1.2],
  ['HD-001', '阀体', 'A', '客户甲', 'AL6061', 'CNC二夹', 4, 0.8],
  ['HD-001', '阀体', 'A', '客户甲', 'AL6061', '阳极(外发)', '', ''],
  ['HD-002', '法兰', 'A', '客户乙', 'SUS304', '车削', 5, 1],
];
