// The columns of a product sheet, with the headers that ERPs and shops' own lists give them.
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { productKinds, products } from '@shared/catalogue/products';
import { sizeFields } from '@shared/catalogue/sizes';
import { anyText } from '@shared/core/api/values';
import type { Row } from '@server/core/db/schema';
import { column } from '@server/core/imports/columns';
import type { Line, Sheet } from '@server/core/imports/sheet';

const form = products.add.input.shape;

export const productSheetColumns = {
  productName: column.text(form.productName, {
    present: 'materialCode',
    hint: 'productName',
    aliases: `刀具名称, 物料名称, 存货名称, 商品名称, 货品名称, 材料名称, 物品名称, 工具名称, 料件名称, 品名, 名称,
      Name, Tool name, Item name, Part name, Material name, Product, Description, Item description, Tool description,
      Part description, Material description, 物料描述, 描述, Tool, Item`,
  }),
  specification: column.text(form.specification, {
    present: 'materialCode',
    hint: 'specification',
    aliases: `规格型号, 型号规格, 规格, 产品规格, 物料规格, 规格尺寸, 刀具型号, 产品型号, 型号, 尺寸, Spec, Specs,
      Specifications, Size, Dimensions, Model, Model No`,
  }),
  categoryName: column.text(categories.add.input.shape.name, {
    hint: 'created',
    aliases: `刀具分类, 刀具类别, 刀具类型, 物料分类, 物料类别, 物料分组, 物料组, 存货分类, 存货大类, 产品分类,
      产品类别, 商品分类, 商品类别, 类别, 类型, 种类, 大类, Tool type, Item group, Product group, Type, Group, Class,
      Family`,
  }),
  brandName: column.text(brands.add.input.shape.name, {
    hint: 'created',
    aliases: '品牌名称, 厂牌, 牌子, 制造商, 生产厂家, 生产商, 厂家, Manufacturer, Maker, Make, Mfr, Mfg',
  }),
  price: column.money(form.price, {
    namesUnit: true,
    rivals: '单价, 含税单价, 含税价, 含税价格, 不含税单价, 不含税价, 未税单价, 未税价, 未税价格, 无税单价',
    aliases: `采购单价, 采购价, 采购价格, 进价, 进货价, 参考单价, 参考成本, 成本价, 成本单价, Unit price, Unit cost,
      Purchase price, Cost, Price each, Standard cost`,
  }),
  material: column.text(form.material, {
    literal: false,
    aliases: '材质, 刀具材料, Tool material, Substrate',
  }),
  materialCode: column.code(form.materialCode, {
    hint: 'materialCode',
    aliases: `物料编号, 物料代码, 物料号, 存货编码, 存货编号, 存货代码, 刀具编码, 刀具编号, 刀具代码, 产品编码,
      产品编号, 商品编码, 商品编号, 货品编号, 材料编码, 料件编号, 料号, 品号, 货号, 编码, 代码, Code, Item code,
      Item No, Product code, Tool code, Tool ID, Stock code, Material No, SKU, Part No, P/N, Article No, Catalog No,
      Tool No, 编号`,
  }),
  supplierName: column.text(form.supplierName, {
    literal: false,
    hint: 'created',
    aliases: `供应商名称, 供应商, 默认供应商, 主要供应商, 供货商, 供货单位, 供应厂商, 厂商, Supplier name, Vendor,
      Vendor name`,
  }),
  supplierContact: column.text(form.supplierContact, {
    literal: false,
    aliases: `供应商电话, 联系方式, 联系电话, 电话, 联络电话, 联系人, Supplier phone, Vendor phone, Contact, Phone,
      Tel`,
  }),
  kind: column.choice(form.kind, productKinds),
  loanDays: column.whole(form.loanDays),
  marked: column.flag(form.marked),
  auditExempt: column.flag(form.auditExempt),
  packSize: column.whole(form.packSize, {
    signs: /(?<=\d\D{0,3}) ?\/ ?\D+$/,
    aliases: '每盒数量, 每包数量, 装箱数, 装盒数, 换算率, Pack qty, Qty per pack, Qty per box, Pieces per box',
  }),
  minStock: column.whole(form.minStock, {
    namesUnit: true,
    aliases: `安全库存量, 安全存量, 最低库存, 最小库存, 最低存量, 库存下限, 下限, Min stock, Minimum stock, Min qty,
      Minimum, Min, Reorder point, Reorder level`,
  }),
  enabled: column.flag(form.enabled),
  unit: column.text(anyText(10), {
    literal: false,
    label: 'excel.label.unit',
    hint: 'unit',
    aliases: '计量单位, 主计量单位, 主计量, 库存单位, 基本单位, 主单位, UOM, U/M, Unit of measure, Units',
  }),
  packUnit: column.text(form.packUnit, { literal: false }),
  pieceUnit: column.text(form.pieceUnit, { literal: false }),
  diameter: column.decimal(sizeFields.diameter, {
    signs: /^[ΦφØø⌀∅D] ?/i,
    aliases: '刃径, 刀径, 刀具直径, Dia, Cutting diameter, DC',
  }),
  cornerRadius: column.decimal(sizeFields.cornerRadius, {
    signs: /^R ?/i,
    aliases: 'R角, 圆角, 圆角半径, 刀尖圆弧, Radius, Nose radius, RE',
  }),
  cuttingLength: column.decimal(sizeFields.cuttingLength, {
    signs: /^L|L$/i,
    aliases: '切削长度, Flute length, Length of cut, LOC, APMX',
  }),
  overallLength: column.decimal(sizeFields.overallLength, {
    signs: /^L|L$/i,
    aliases: '全长, 总长度, Total length, OAL',
  }),
  flutes: column.whole(sizeFields.flutes, {
    signs: /^Z|[刃齿齒FT]$/i,
    aliases: '齿数, 槽数, No of flutes, Teeth, NOF',
  }),
  cuttingEdges: column.whole(sizeFields.cuttingEdges, { aliases: '刃口数, 刀尖数, Edges, CEDC' }),
  thread: column.text(sizeFields.thread, {
    literal: false,
    aliases: '螺纹规格, Thread size',
  }),
  barcodes: column.code(anyText(1000), {
    hint: 'barcodes',
    aliases: '条码, 条形码, 商品条码, 国际条码, Barcode, EAN, UPC, GTIN',
  }),
  calibrationMonths: column.whole(form.calibrationMonths, { units: /月|month/ }),
};

export type Stored = Row<'product'>;
export type ProductLine = Line<typeof productSheetColumns>;
export type ProductSheet = Sheet<typeof productSheetColumns>;
