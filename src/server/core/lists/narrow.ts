// For the lists that say `narrow`. A list's query names every column that it shows, but counting its rows or finding a
// page's keys needs only a few. The databases would still follow the joins for each row. Writing those as left joins is
// no cure: SQLite can then no longer reorder them, and most of the large lists took two to eight times as long.
import {
  AliasNode,
  BinaryOperationNode,
  ColumnNode,
  IdentifierNode,
  RawNode,
  ReferenceNode,
  SelectQueryNode,
  TableNode,
  type JoinNode,
  type OperationNode,
  type SelectionNode,
} from 'kysely';
import type { TableShapes } from '../db/table-shapes';

/** The names in some SQL. Text that only looks like one counts too, which at worst keeps a join. */
class Mentions {
  readonly tables = new Set<string>();
  readonly columns = new Set<string>();
  /** Columns that are named without their table. */
  readonly bare = new Set<string>();

  note(column: string | undefined, table?: string) {
    if (table) this.tables.add(table);
    if (column) this.columns.add(column);
    if (column && !table) this.bare.add(column);
  }

  read(part: unknown): void {
    if (Array.isArray(part)) return part.forEach((one) => this.read(one));
    if (!part || typeof part !== 'object') return;
    const node = part as OperationNode;
    if (ReferenceNode.is(node)) return this.note(columnOf(node), node.table && nameOf(node.table));
    if (AliasNode.is(node)) return this.read(node.node);
    if (TableNode.is(node)) return this.note(undefined, nameOf(node));
    if (IdentifierNode.is(node)) return this.note(node.name);
    if (!RawNode.is(node)) return this.read(Object.values(node));
    // A table may also come before the dot as a parameter.
    for (const [, table, column] of node.sqlFragments.join(' _').matchAll(/(?:(\w+)"?\."?)?([a-z]\w*)/gi))
      this.note(column, table);
    this.read(node.parameters);
  }
}

const columnOf = ({ column }: ReferenceNode) => (ColumnNode.is(column) ? column.column.name : undefined);

/** What a table, a subquery or a selected column is called. */
function nameOf(node: OperationNode): string | undefined {
  if (AliasNode.is(node)) return IdentifierNode.is(node.alias) ? node.alias.name : undefined;
  if (TableNode.is(node)) return node.table.identifier.name;
  return ReferenceNode.is(node) ? columnOf(node) : undefined;
}

const unaliased = (node: OperationNode) => (AliasNode.is(node) ? node.node : node);
const sourcesOf = ({ from, joins = [] }: SelectQueryNode) => [...(from?.froms ?? []), ...joins.map((one) => one.table)];

function shapeOf(source: OperationNode | undefined, shapes: TableShapes) {
  const table = source && unaliased(source);
  return table && TableNode.is(table) ? shapes.get(table.table.identifier.name) : undefined;
}

/** Whether a join finds a row for every row: by its id, from a reference that is never null. */
function isLookUp({ table, on }: JoinNode, query: SelectQueryNode, shapes: TableShapes) {
  if (!on || !BinaryOperationNode.is(on.on) || !shapeOf(table, shapes)) return false;
  const { leftOperand: key, rightOperand: reference } = on.on;
  if (!ReferenceNode.is(key) || !ReferenceNode.is(reference) || !key.table || !reference.table) return false;
  if (nameOf(key.table) !== nameOf(table) || columnOf(key) !== 'id') return false;

  const owner = nameOf(reference.table);
  if (query.joins?.some((join) => join.joinType === 'LeftJoin' && nameOf(join.table) === owner)) return false;
  const source = sourcesOf(query).find((one) => nameOf(one) === owner);
  return !!shapeOf(source, shapes)?.get(columnOf(reference) ?? '');
}

function keptSelections({ selections = [], groupBy, having, orderBy }: SelectQueryNode, wanted: ReadonlySet<string>) {
  const used = new Mentions();
  used.read([groupBy, having, orderBy]);
  const names = selections.map(({ selection }) => nameOf(selection));
  const needsStar = [...wanted].some((name) => !names.includes(name));
  return selections.filter((_: SelectionNode, index) => {
    const name = names[index];
    return name === undefined ? needsStar : wanted.has(name) || used.bare.has(name);
  });
}

/**
 * The same rows with only the `wanted` columns, and without the joins that served the others. A left join must not add
 * rows, or dropping it changes the count.
 */
export function narrowed(query: SelectQueryNode, wanted: ReadonlySet<string>, shapes: TableShapes): SelectQueryNode {
  if (query.setOperations || query.frontModifiers) return query;
  const selections = keptSelections(query, wanted);
  const used = new Mentions();
  used.read([selections, query.where, query.groupBy, query.having, query.orderBy]);
  for (const name of wanted) used.columns.add(name);

  const joins: JoinNode[] = [];
  for (const join of (query.joins ?? []).toReversed()) {
    const shape = shapeOf(join.table, shapes);
    const columns = shape ? [...shape.keys()] : subqueryColumns(join.table);
    const isUsed = used.tables.has(nameOf(join.table) ?? '') || (columns?.some((name) => used.bare.has(name)) ?? true);
    if (!isUsed && (join.joinType === 'LeftJoin' || isLookUp(join, query, shapes))) continue;
    used.read(join.on);
    joins.unshift(join);
  }

  function narrowedSource(source: OperationNode) {
    const inner = unaliased(source);
    if (!AliasNode.is(source) || !SelectQueryNode.is(inner) || !inner.groupBy) return source;
    return AliasNode.create(narrowed(inner, used.columns, shapes), source.alias);
  }
  return {
    ...query,
    selections,
    from: query.from && { ...query.from, froms: query.from.froms.map(narrowedSource) },
    joins: joins.length > 0 ? joins.map((join) => ({ ...join, table: narrowedSource(join.table) })) : undefined,
  };
}

function subqueryColumns(source: OperationNode) {
  const query = unaliased(source);
  const names = SelectQueryNode.is(query) ? query.selections?.map(({ selection }) => nameOf(selection)) : undefined;
  return names?.every((name) => name !== undefined) ? names : undefined;
}
