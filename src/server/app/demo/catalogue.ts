import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import type { Sent } from '@shared/core/api/route';
import { addBrand } from '@server/catalogue/brands';
import { addCategory } from '@server/catalogue/categories';
import { addProduct } from '@server/catalogue/products';
import { addSupplier } from '@server/catalogue/suppliers';
import type { Work } from '@server/core/context';
import { found } from '@server/core/refusal';

/** Invented makers, each with the dealer that supplies it. */
const makers = [
  ['锐锋', 'RF', '苏州锐锋刀具销售有限公司', '0512-5550 0101', '王经理', '苏州市工业园区'],
  ['金刃', 'JR', '无锡金刃硬质合金有限公司', '0510-5550 0102', '销售部', '无锡市新吴区'],
  ['北辰', 'BC', '昆山北辰工具贸易有限公司', '0512-5550 0103', '陈经理', '昆山市玉山镇'],
  ['精工坊', 'JG', '常州精工坊切削技术有限公司', '0519-5550 0104', '客服部', '常州市新北区'],
] as const;

export type Workshop = 'milling' | 'turning';

interface Family {
  category: [parent: string, name: string];
  name: string;
  material: string;
  workshop: Workshop;
  /** Each specification with its price in yuan. */
  sizes: [string, number][];
  consumable?: boolean;
  marked?: boolean;
}

const byDiameter = (diameters: number[], describe: (d: number) => string, price: (d: number) => number) =>
  diameters.map((d): [string, number] => [describe(d), Math.round(price(d) * 2) / 2]);
const byCode = (codes: string, price: number) =>
  codes.split(' ').map((code, index): [string, number] => [code, price + index * 1.5]);

const carbide = '硬质合金';
const insert = { material: '涂层硬质合金', consumable: true };
const threads = ['M3×0.5', 'M4×0.7', 'M5×0.8', 'M6×1', 'M8×1.25', 'M10×1.5', 'M12×1.75', 'M16×2'];

// oxfmt-ignore
const families: Family[] = [
  { category: ['铣刀', '立铣刀'], name: '四刃立铣刀', material: carbide, workshop: 'milling', sizes: byDiameter([2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20], (d) => `Φ${d}×${d * 3}×${d < 8 ? 50 : 100}`, (d) => 28 + d * d * 1.3) },
  { category: ['铣刀', '立铣刀'], name: '铝用三刃铣刀', material: carbide, workshop: 'milling', sizes: byDiameter([3, 4, 6, 8, 10, 12, 16], (d) => `Φ${d}×${d * 3} 45°`, (d) => 24 + d * d * 1.1) },
  { category: ['铣刀', '球头铣刀'], name: '球头铣刀', material: carbide, workshop: 'milling', sizes: byDiameter([1, 2, 3, 4, 6, 8, 10, 12], (d) => `R${d / 2}×${d * 2}`, (d) => 36 + d * d * 1.5) },
  { category: ['铣刀', '圆鼻铣刀'], name: '圆鼻铣刀', material: carbide, workshop: 'milling', sizes: byDiameter([4, 6, 8, 10, 12, 16], (d) => `Φ${d} R${d < 10 ? 0.5 : 1}`, (d) => 40 + d * d * 1.4) },
  { category: ['铣刀', '倒角刀'], name: '倒角刀', material: carbide, workshop: 'milling', sizes: byDiameter([6, 8, 10, 12], (d) => `Φ${d}×90°`, (d) => 30 + d * d * 0.9) },
  { category: ['孔加工刀具', '钻头'], name: '内冷钻头', material: carbide, workshop: 'milling', sizes: byDiameter([3.3, 4.2, 5, 6, 6.8, 8, 8.5, 10, 10.2, 12, 14], (d) => `Φ${d} 5D`, (d) => 95 + d * d * 2.2) },
  { category: ['孔加工刀具', '铰刀'], name: '机用铰刀', material: carbide, workshop: 'milling', sizes: byDiameter([4, 5, 6, 8, 10, 12], (d) => `Φ${d} H7`, (d) => 80 + d * d * 1.8) },
  { category: ['螺纹刀具', '丝锥'], name: '螺旋槽丝锥', material: '粉末高速钢', workshop: 'milling', sizes: threads.map((size, index) => [`${size} 6H`, 38 + index * index * 3]) },
  { category: ['刀片', '铣刀片'], name: '铣刀片', ...insert, workshop: 'milling', sizes: byCode('APMT1135PDER APMT1604PDER RPMT10T3MO RPMT1204MO SEKT1204AFTN', 14) },
  { category: ['孔加工刀具', '镗刀'], name: '精镗刀', material: '合金钢', workshop: 'milling', marked: true, sizes: byDiameter([20, 25, 32, 41], (d) => `Φ${d}-${Math.round(d * 1.3)}`, (d) => 900 + d * 22) },
  { category: ['车刀', '外圆车刀'], name: '外圆车刀杆', material: '合金钢', workshop: 'turning', sizes: byCode('MCLNR2020K12 MCLNR2525M12 MWLNR2020K08 MDJNR2525M15 MTJNR2020K16 SVJCR2020K16', 148) },
  { category: ['车刀', '内孔车刀'], name: '内孔车刀杆', material: '合金钢', workshop: 'turning', sizes: byCode('S10K-SCLCR06 S12M-SCLCR06 S16Q-SCLCR09 S20R-SCLCR09 S25S-MCLNR12', 126) },
  { category: ['孔加工刀具', '钻头'], name: '含钴麻花钻', material: '高速钢', workshop: 'turning', sizes: byDiameter([2.5, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], (d) => `Φ${d} 直柄`, (d) => 5 + d * d * 0.3) },
  { category: ['孔加工刀具', '中心钻'], name: '中心钻', material: '高速钢', workshop: 'turning', sizes: byDiameter([2, 2.5, 3, 4], (d) => `A${d} 60°`, (d) => 6 + d * 3) },
  { category: ['刀片', '车刀片'], name: '车刀片', ...insert, workshop: 'turning', sizes: byCode('CNMG120404 CNMG120408 WNMG080404 WNMG080408 DNMG150404 DNMG150408 TNMG160404 TNMG160408 VBMT160404 CCMT060204 CCMT09T304 DCMT11T304', 16) },
  { category: ['刀片', '切槽刀片'], name: '切槽刀片', ...insert, workshop: 'turning', sizes: byCode('MGMN150 MGMN200 MGMN250 MGMN300 MGMN400', 19) },
  { category: ['刀片', '螺纹刀片'], name: '螺纹刀片', ...insert, workshop: 'turning', sizes: byCode('16ER-1.0ISO 16ER-1.5ISO 16ER-2.0ISO 16IR-1.0ISO 16IR-1.5ISO 16IR-2.0ISO', 27) },
];

export type DemoProduct = Pick<Family, 'workshop' | 'consumable' | 'marked'> & {
  id: number;
  form: Sent<typeof products.add> & { price: number };
  /** Carbide is reground, steel drills and taps are thrown away, and holders outlast their job. */
  whenWorn: 'regrind' | 'discard' | 'keep';
};

export async function addCatalogue(work: Work): Promise<DemoProduct[]> {
  const sources = [];
  for (const [sort, [name, code, supplierName, contact, person, address]] of makers.entries()) {
    await addSupplier(
      work,
      suppliers.add.input.parse({ name: supplierName, contact: person, phone: contact, address }),
    );
    sources.push({
      brandId: await addBrand(work, brands.add.input.parse({ name, code, contact, sort })),
      supplierName,
    });
  }

  const categoryIds = new Map<string, number>();
  async function categoryId(name: string, parentId?: number) {
    const id =
      categoryIds.get(name) ??
      (await addCategory(work, categories.add.input.parse({ name, parentId, sort: categoryIds.size + 1 })));
    categoryIds.set(name, id);
    return id;
  }

  const added: DemoProduct[] = [];
  for (const [index, { category, name, material, sizes, workshop, consumable, marked }] of families.entries()) {
    const family = {
      ...found(sources[index % sources.length]),
      productName: name,
      material,
      marked,
      categoryId: await categoryId(category[1], await categoryId(category[0])),
      pieceUnit: consumable ? '片' : name.endsWith('杆') || marked ? '把' : '支',
      ...(consumable && { kind: 'consumable' as const, packSize: 10, packUnit: '盒' }),
      // Too cheap to be worth an audit.
      auditExempt: material === '高速钢',
      minStock: consumable ? 20 : marked ? 2 : 6,
    };
    for (const [specification, price] of sizes) {
      const form = { ...family, specification, price };
      added.push({
        id: await addProduct(work, products.add.input.parse(form)),
        form,
        whenWorn: material === carbide ? 'regrind' : material === '合金钢' ? 'keep' : 'discard',
        workshop,
        consumable,
        marked,
      });
    }
  }
  return added;
}
