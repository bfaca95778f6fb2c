import { PrinterOutlined } from '@ant-design/icons';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import type { Route } from '@shared/core/api/route';
import type { Report } from '@shared/core/api/report';
import { formatTime } from '@shared/core/time';
import { call } from '../../api/call';
import type { Action } from '../actions/action';
import { formatFigure } from '../format';
import type { Filters } from '../list/use-list';
import { usePage } from '../page-context';
import { PrintDialog } from '../print/PrintDialog';
import { useAccount } from '../../state/account';
import { useT } from '../../state/i18n';
import './reports.css';

type Totals = Record<string, number>;

interface Sheet {
  rows: Record<string, string | number>[];
  totals: Totals;
}

interface Layout {
  title: string;
  /** The columns that fit the paper. */
  keys: readonly string[];
  /** Under the table. */
  footer?: (totals: Totals) => ReactNode;
}

function Table({ report: { list }, keys, rows, totals }: Sheet & { report: Report; keys: Layout['keys'] }) {
  const t = useT();
  const columns = keys.flatMap((key) => list.table.columns.filter((column) => column.key === key));
  const cells = (row: Sheet['rows'][number]) =>
    columns.map(({ key, kind, below }) => {
      const value = row[key];
      return (
        <td key={key} data-kind={kind}>
          {typeof value === 'number' ? formatFigure(kind, value) : value}
          {below && row[below] && <div>{row[below]}</div>}
        </td>
      );
    });
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ key, kind }) => (
            <th key={key} data-kind={kind}>
              {t.field(list.area, key)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>{cells(row)}</tr>
        ))}
        <tr className="report-totals">{cells({ [keys[0] ?? '']: t('kit.totals'), ...totals })}</tr>
      </tbody>
    </table>
  );
}

/** Makes the action that shows every page of a report as one sheet to print. */
export function usePrinting(report: Report, { title, keys, footer }: Layout) {
  const t = useT();
  const { show } = usePage();
  const { factory, user } = useAccount();

  async function run(selection: Filters) {
    const sheet = (await call<Route>(report.sheet, selection)) as Sheet;
    const time = formatTime(dayjs().valueOf(), factory.timeZone);
    const filtered =
      !!selection.keyword ||
      report.list.table.columns.some(({ key, pick }) => selection[pick?.field ?? key] ?? selection[key]);
    show(
      <PrintDialog title={title}>
        <div className="report-sheet">
          <h1>{[factory.shortName, title].join(' ').trim()}</h1>
          <p>
            {t('kit.printedBy', { name: user.nickName, time })} {filtered && t('kit.printedFiltered')}
          </p>
          <Table report={report} keys={keys} {...sheet} />
          {footer?.(sheet.totals)}
        </div>
      </PrintDialog>,
    );
  }

  return (selection: Filters, total: number): Action => ({
    label: t('action.print'),
    icon: <PrinterOutlined />,
    disabled: total === 0,
    run: () => run(selection),
  });
}
