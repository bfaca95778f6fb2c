// The columns of a shop's tool list, with the headers that shops and CAM programs give them.
import { anyText } from '@shared/core/api/values';
import { anyLife, givenLine } from '@shared/tooling/tool-lists';
import { column, noteColumn } from '@server/core/imports/columns';
import type { Line, Sheet } from '@server/core/imports/sheet';

const form = givenLine.shape;
const pieces = /\s*(?:[件个個片把支只隻]|pcs?|pieces?|parts?)\.?$/i;

export const listColumns = {
  // Only the first row of a part, and of an operation, needs its own.
  drawingNumber: column.code(anyText(50), {
    present: 'partName',
    hint: 'listedPart',
    aliases: `零件图号, 产品图号, 图纸号, 图纸编号, 图面编号, 工程图号, Drawing, Drawing No, Dwg No, 零件号, 零件编号,
      零件编码, 件号, Part number, Part No, P/N`,
  }),
  revision: column.code(anyText(20), {
    literal: true,
    aliases: '版本号, 版次, 图纸版本, 图面版次, Rev, Drawing rev, Version',
  }),
  partName: column.text(anyText(100), {
    literal: false,
    aliases: '零件名称, 工件名称, 产品名称, 加工零件, 工件, Part name, Workpiece',
  }),
  sequence: column.code(anyText(20), {
    aliases: '工序序号, 工序编号, 工序顺序, 制程序号, 制程编号, Op No, Op #, Operation No, Op seq, Seq',
  }),
  operationName: column.text(anyText(100), {
    literal: false,
    hint: 'listedOperation',
    aliases: '工序名称, 制程名称, 制程, 加工工序, 作业, Operation name, Op, Process',
  }),
  tNumber: column.code(anyText(20), {
    hint: 'tNumber',
    aliases: `刀具号, 刀位号, 刀位, T号, T码, T代码, 刀具号码, T No, T#, T, Tool No, Tool #, Station, Pocket, 刀具编号`,
  }),
  productName: column.text(anyText(100), {
    present: 'materialCode',
    literal: false,
    aliases: `刀片名称, 物料名称, 工具名称, 刀具, 品名, 名称, Tool name, Tool description, Product, Description, Name`,
  }),
  specification: column.text(anyText(100), {
    aliases: `规格型号, 型号规格, 刀具规格, 规格, 刀片型号, 刀片规格, 刀具型号, 型号, 尺寸, Spec, Size, Model, Insert`,
  }),
  brandName: column.text(anyText(50), {
    literal: false,
    aliases: '刀具品牌, 厂牌, 厂家, 制造商, Manufacturer, Maker, Make',
  }),
  materialCode: column.code(anyText(100), {
    hint: 'listedProduct',
    aliases: `物料编号, 物料代码, 物料号, 存货编码, 刀具编码, 刀具料号, 刀具代码, 料号, 品号, 编码, Item code, Item No,
      Product code, Tool code, Tool ID, SKU, Code, 刀具编号`,
  }),
  mounted: column.whole(form.mounted, {
    signs: pieces,
    hint: 'mounted',
    aliases: '装刀数量, 安装数量, 刀片数量, 刀片数, 装片数, 数量, 用量, Inserts, Quantity, Qty',
  }),
  edges: column.whole(form.edges, {
    signs: /\s*(?:刃|角|edges?)$/i,
    hint: 'edges',
    aliases: '刃口数, 刀尖数, 转位次数, 刀片刃数, 可用角数, Edges per insert, Cutting edges, Corners, Indexes, 刃数',
  }),
  // `apply` reads from the header what it counts.
  piecesPerEdge: column.decimal(anyLife, {
    signs: pieces,
    units: /./,
    hint: 'life',
    aliases: `单刃寿命, 刃口寿命, 每刃件数, 每刃加工件数, 单刃加工数, Parts per edge, Life per edge, Pcs per edge, 每把寿命,
      单把寿命, 每片寿命, 单片寿命, 每支寿命, Pieces per tool, Parts per tool, Life per tool, Pieces per insert,
      Parts per insert, 刀具寿命, 寿命, 额定寿命, 标准寿命, 理论寿命, 设定寿命, 预计寿命, 使用寿命, 寿命定额, 换刀频次,
      Tool life, Life, Expected life`,
  }),
  note: noteColumn(form.note),
};

export type ListLine = Line<typeof listColumns>;
export type ListSheet = Sheet<typeof listColumns>;
