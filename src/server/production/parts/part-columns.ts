import { anyText } from '@shared/core/api/values';
import { parts } from '@shared/production/parts';
import { column, noteColumn } from '@server/core/imports/columns';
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
  note: noteColumn(form.note),
  enabled: column.flag(form.enabled, { aliases: '是否启用, Active' }),
};

export type PartLine = Line<typeof partColumns>;
