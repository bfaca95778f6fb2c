// A job shop's own stock list, as such shops keep it.
import type { Rows } from './sheets';

const mills = ['甲牌', '乙牌'].flatMap((brand, dearer) =>
  [2, 3, 4, 5, 6, 8, 10, 12, 16].map((size) => {
    const specification = `D${size}*${size * 3}*75L 4F`;
    return [
      '钨钢立铣刀',
      specification,
      brand,
      '铣刀',
      '支',
      size * (7 + 8 * dearer),
      '东街刀具',
      size,
      size * 3,
      4,
      30,
      10,
    ];
  }),
);

export const productSheet: Rows = [
  ['刀具库存台账'],
  '序号 物料编码 品名 规格型号 品牌 类别 单位 单价 供应商 直径 刃长 刃数 库存数量 安全库存 货架位'.split(' '),
  ...[
    ...mills.map((mill, index) => [`XD${101 + index}`, ...mill, `A-1-${index + 1}`]),
    ['DP201', '车刀片', 'CNMG120408-PM', '丙牌', '刀片', '盒', 380, '西街贸易', null, null, null, 12, 3, 'B-1-1'],
    ['DP202', '铣刀片', 'APMT1604', '丁牌', '刀片', '片', 14, '东街刀具', null, null, null, 200, 50, 'B-1-2'],
    ['LJ301', '螺纹塞规', 'M6-6H', '量具厂', '量具', '把', 85, '量具厂', null, null, null, 4, 1, 'C-1'],
    ['DB401', '刀柄', 'BT40-ER32-100', '刀柄厂', '刀柄', '把', 260, '刀柄厂', null, null, null, 20, 2, 'C-2'],
  ].map((row, index) => [index + 1, ...row]),
];
