import { anyText } from '@shared/core/api/values';
import { parts } from '@shared/production/parts';
import { column, noteColumn, type Options } from '@server/core/imports/columns';
import type { Line } from '@server/core/imports/sheet';

const form = parts.add.input.shape;

/** A drawing number wins over an ERP's code for the same part. Work orders name their parts by the same headers. */
export const partHeaders = {
  name: `零件名称, Part name, 零件, 品名, 产品名称, 产品品名, 工件名称, 物料名称, 存货名称, 母件名称, 主件品名, 名称,
    Product name, Item name, Part description, Description`,
  drawingNumber: `零件图号, 产品图号, 图纸号, 图纸编号, 图面编号, 工程图号, Drawing number, Drawing, Drawing No,
    Dwg No, 零件号, 零件编号, 零件编码, 件号, Part number, Part No, Part #, P/N, PN, 品号, 料号, 产品品号, 主件品号,
    产品编号, 产品编码, 物料编码, 物料编号, 物料代码, 存货编码, 母件编码, Item number, Item No, Item code`,
  revision: '版本号, 版次, 图纸版本, 图面版次, Rev, Drawing rev, Version',
};

/** `apply` reads the unit itself, and refuses one that is no time. */
const units = /./;

/** Headers that do not say what the supplier supplies, as `folded` gives them. */
export const anySupplier = /^\*?(?:供[应應]商|[厂廠]商|supplier|vendor)/;

/** As text, since a row with a whole routing has an entry for each operation. */
const ofEach = (hint: NonNullable<Options['hint']>, aliases: string, more?: Options) =>
  column.text(anyText(3000), { hint, aliases, ...more });

export const partColumns = {
  // Only a part's first row needs these two.
  name: column.text(form.name, { present: true, aliases: partHeaders.name }),
  drawingNumber: column.code(form.drawingNumber, { present: true, literal: true, aliases: partHeaders.drawingNumber }),
  revision: column.code(form.revision, { literal: true, aliases: partHeaders.revision }),
  material: column.text(form.material, { aliases: '材质, 材料牌号, 材料名称, 原材料, Material grade' }),
  sequence: column.code(anyText(20), {
    hint: 'sequence',
    aliases: `工序序号, 工序顺序, 工序行号, 加工顺序, 工艺顺序, 制程顺序, 制程序号, Op No, Op #, Operation No, Op seq,
      Seq`,
  }),
  operationNames: column.text(anyText(3000), {
    hint: 'routing',
    aliases: `工序名称, 制程名称, 工艺名称, 作业名称, Operation name, 工序, 加工工序, 工艺流程, 工序说明, 工序内容,
      作业, Operations, Operation, Operation description, Op description, Process`,
  }),
  operationSeconds: column.text(anyText(500), { hint: 'operationSeconds', units }),
  // As text, since a cell may name its own unit.
  seconds: column.text(anyText(30), {
    hint: 'seconds',
    units,
    aliases: `单件时间, 标准工时, 定额工时, 工时定额, 加工工时, 加工时间, 工序工时, 工时, 节拍, 周期时间, 标准机时,
      变动机时, 机器工时, CT, Run time, Standard time, Time per piece, Time, Cycle time min, Cycle time sec, Minutes,
      Hours`,
  }),
  setupTimes: ofEach(
    'setupTimes',
    `准备时间, 准备工时, 调机时间, 调机工时, 准终时间, 准终工时, 准结时间, 准结工时, 换型时间, 换线时间, 架机时间,
      整备时间, 固定机时, 调机, 准终, 准备, Set-up time, Setup min, Setup minutes, Setup hours, Changeover time,
      Changeover`,
    { units },
  ),
  machineNames: ofEach(
    'machineNames',
    `设备编号, 机台编号, 机床编号, 机台号, 设备名称, 机台名称, 机床名称, 可用设备, 加工设备, 使用设备, 加工机台, 设备,
      机台, 机床, 机器, 设备型号, 机床型号, Machine, Machine No, Machine name, Equipment, Resource`,
  ),
  groupNames: ofEach(
    'groupNames',
    `设备组, 设备组别, 设备群组, 机台组, 机台群组, 机床组, 机群, 资源组, 工作中心, 设备类型, 设备类别, Equipment group,
      Resource group, Work centre, Work center`,
  ),
  batches: ofEach(
    'batches',
    '转移批量, 移转批量, 转序批量, 流转批量, 传送批量, Transfer quantity, Transfer qty, Send-ahead',
  ),
  outsourced: ofEach(
    'outsourced',
    `是否外协, 是否委外, 外协, 委外, 外发, 外包, 托外, 自制/外协, 自制/委外, Subcontract,
      Subcontracted, Outside process`,
  ),
  supplierNames: ofEach(
    'supplierNames',
    `外协厂商, 委外厂商, 外协厂家, 外协单位, 外协供应商, 委外供应商, 外协厂, 外协商, 外发厂商, 外包厂商, 托外厂商,
      加工厂商, 协力厂商, Outside supplier, 供应商, 供应商名称, 厂商, 厂商名称, Supplier, Supplier name, Vendor`,
  ),
  leadTimes: ofEach(
    'leadTimes',
    '外协周期, 委外周期, 外协交期, 委外交期, 外协天数, 委外天数, 交期天数, 交货周期, 交期, 提前期, Lead days, Lead time',
  ),
  prices: ofEach(
    'prices',
    '外协单价, 委外单价, 外协价格, 外协加工费, 加工单价, 加工费, 单价, Subcontract price, Unit price, Price',
  ),
  firstPieces: ofEach(
    'flags',
    '首件检查, 首件确认, 是否首检, 是否首件, 首检, 首件, First piece, First article, First-off, FAI',
  ),
  inspections: ofEach('flags', '工序检验, 转序检验, 制程检验, 是否检验, 需检验, In-process inspection, Inspected'),
  note: noteColumn(form.note),
  enabled: column.flag(form.enabled, { aliases: '是否启用, Active' }),
};

export type PartLine = Line<typeof partColumns>;
