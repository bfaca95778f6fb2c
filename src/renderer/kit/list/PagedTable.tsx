import { useState } from 'react';
import { DataTable, type DataTableProps } from './DataTable';
import { Pager } from './Pager';

const pageSizes = [10, 15, 20];
const usualSize = 10;

/** A table that pages through rows which are all here already. */
export function PagedTable<Row extends object>({ rows, ...table }: DataTableProps<Row>) {
  const [{ wanted, pageSize }, setPaging] = useState({ wanted: 1, pageSize: usualSize });
  const pageNum = Math.min(wanted, Math.max(1, Math.ceil(rows.length / pageSize)));
  return (
    <div>
      <DataTable<Row> {...table} rows={rows.slice((pageNum - 1) * pageSize, pageNum * pageSize)} />
      <Pager
        total={rows.length}
        pageNum={pageNum}
        pageSize={pageSize}
        pageSizes={pageSizes}
        onChange={(page, size) => setPaging({ wanted: page, pageSize: size })}
      />
    </div>
  );
}
