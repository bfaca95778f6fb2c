export interface TreeRow<Row> {
  children?: readonly Row[] | null;
  /** There are children, which the server sends when asked. */
  hasChildren?: boolean;
  delFlag?: number | string | null;
}

/** Any mark but 0 means deleted. */
const isDeleted = ({ delFlag }: TreeRow<unknown>) => String(delFlag ?? 0) !== '0';

/** Leaves out deleted rows and all that is below them. A row with nothing left below it is a leaf. */
export function withoutDeleted<Row extends TreeRow<Row>>(rows: readonly Row[]): Row[] {
  return rows
    .filter((row) => !isDeleted(row))
    .map((row) => {
      const children = withoutDeleted(row.children ?? []);
      return { ...row, children: children.length > 0 ? children : undefined };
    });
}
