import dayjs from 'dayjs';
import type { Received } from '@shared/core/api/route';
import { formatTime } from '@shared/core/time';
import { closingNoteOf } from '@shared/plant/months';
import { lineKinds, lineStatuses, supplierStatements, type StatementLine } from '@shared/purchasing/statements';
import { useRead } from '@renderer/api/queries';
import { formatMoney, formatNumber, formatUnitPrice } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './statements.css';

type Sheet = Received<typeof supplierStatements.sheet>;
type Amounts = Pick<StatementLine, 'net' | 'tax' | 'gross'>;

function Table({ lines, kinds, totals, hasTax }: Sheet) {
  const t = useT();
  const figures = hasTax ? (['net', 'tax', 'gross'] as const) : (['gross'] as const);
  const amounts = (of: Amounts) =>
    figures.map((figure) => (
      <td key={figure} className="amount">
        {formatMoney(of[figure])}
      </td>
    ));
  const heading = (name: string, className?: string) => (
    <th key={name} className={className}>
      {t.field('supplierStatement', name)}
    </th>
  );
  const sumRow = (label: string, of?: Amounts) => (
    <tr className="sum">
      <td colSpan={of ? 5 : 6 + figures.length}>{label}</td>
      {of && amounts(of)}
      {of && <td />}
    </tr>
  );
  const row = (line: StatementLine) => (
    <tr key={line.key}>
      <td className="day">{line.day}</td>
      <td>
        {line.item} {line.detail}
      </td>
      <td>
        <div>{line.deliveryNote}</div>
        <div>{line.orderNumber}</div>
      </td>
      <td className="amount">{formatNumber(line.quantity)}</td>
      <td className="amount">{line.unitPrice !== null && formatUnitPrice(line.unitPrice)}</td>
      {amounts(line)}
      <td>
        {line.status !== 'open' && <div>{t(lineStatuses.label(line.status))}</div>}
        {line.theirGross !== null && (
          <div>{t('supplierStatement.sheet.theirs', { amount: formatMoney(line.theirGross) })}</div>
        )}
        {line.remark}
      </td>
    </tr>
  );
  const { due = [], carried = [] } = Object.groupBy(lines, ({ status }) => (status === 'carried' ? 'carried' : 'due'));
  return (
    <table>
      <thead>
        <tr>
          {['day', 'item', 'papers'].map((name) => heading(name))}
          {['quantity', 'unitPrice', ...figures].map((name) => heading(name, 'amount'))}
          {heading('status')}
        </tr>
      </thead>
      {kinds.map(({ kind, ...sums }) => {
        const own = due.filter((line) => line.kind === kind);
        return (
          own.length > 0 && (
            <tbody key={kind}>
              {sumRow(t(lineKinds.label(kind)), sums)}
              {own.map(row)}
            </tbody>
          )
        );
      })}
      <tbody>
        {sumRow(t('supplierStatement.due'), totals)}
        {carried.length > 0 && sumRow(t('supplierStatement.sheet.carried'))}
        {carried.map(row)}
      </tbody>
    </table>
  );
}

interface Props {
  month: string;
  supplierId: number;
  /** A supplier's own user has another. */
  route?: typeof supplierStatements.sheet;
}

/** The paper that both sides sign. */
export function StatementSheet({ route = supplierStatements.sheet, ...asked }: Props) {
  const t = useT();
  const { factory, user } = useAccount();
  const query = useRead(route, asked);
  const time = formatTime(dayjs().valueOf(), factory.timeZone);
  return (
    <PrintDialog title={t('supplierStatement.sheet.title')} disabled={!query.data}>
      <Loaded query={query}>
        {(sheet) => (
          <article className="supplier-sheet">
            <h2>{[factory.shortName, t('supplierStatement.sheet.title'), sheet.month].join(' ').trim()}</h2>
            <p>
              <strong>{t('supplierStatement.sheet.supplier', { name: sheet.supplierName })}</strong>
              <span>{closingNoteOf(t, sheet)}</span>
              <span>{t('kit.printedBy', { name: user.nickName, time })}</span>
            </p>
            <Table {...sheet} />
            {sheet.totals.differing > 0 && (
              <p>
                {t('supplierStatement.sheet.difference', {
                  lines: sheet.totals.differing,
                  amount: formatMoney(sheet.totals.difference),
                })}
              </p>
            )}
            <footer>
              {(['buyer', 'seller'] as const).map((side) => (
                <div key={side}>
                  <div>{t(`supplierStatement.sheet.${side}`)}</div>
                  <div>{t('supplierStatement.field.day')}</div>
                </div>
              ))}
            </footer>
          </article>
        )}
      </Loaded>
    </PrintDialog>
  );
}
