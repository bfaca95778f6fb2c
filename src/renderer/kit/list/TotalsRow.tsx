import { Table } from 'antd';
import { useT } from '../../state/i18n';
import { Cell } from './Cell';
import type { TitledColumn } from './use-columns';

interface Props {
  /** One per column of the table. Those of check boxes and actions are undefined. */
  columns: readonly (TitledColumn | undefined)[];
  totals: Record<string, number>;
}

/** The sums under a table. Its name goes in the first column that has no sum. */
export function TotalsRow({ columns, totals }: Props) {
  const t = useT();
  const named = columns.find((column) => column && !(column.key in totals));
  return (
    <Table.Summary.Row className="totals-row">
      {columns.map((column, index) => {
        const summed = !!column && column.key in totals;
        return (
          <Table.Summary.Cell key={column?.key ?? index} index={index} align={summed ? 'right' : 'left'}>
            {summed && <Cell column={{ ...column, dictionary: undefined }} value={totals[column.key]} />}
            {column && column === named && t('kit.totals')}
          </Table.Summary.Cell>
        );
      })}
    </Table.Summary.Row>
  );
}
