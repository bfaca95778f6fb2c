import { PrinterOutlined } from '@ant-design/icons';
import { Form } from 'antd';
import { useId, useMemo } from 'react';
import { closingNoteOf, monthFormat, monthName } from '@shared/plant/months';
import { portalStatement } from '@shared/purchasing/portal';
import { useRead } from '@renderer/api/queries';
import { idIn, useAddress } from '@renderer/kit/address';
import { MonthInput } from '@renderer/kit/inputs/DateInput';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { StatementSheet } from '../statements/StatementSheet';

export default function PortalStatementPage() {
  const t = useT();
  const id = useId();
  const { show } = usePage();
  const { params } = useAddress();
  const today = useToday();
  const ownId = useAccount().user.supplierId;
  const [chosen, supplierId = 0] = [monthName.safeParse(params.get('month')).data, ownId ?? idIn(params, 'supplierId')];
  const sheet = useRead(
    portalStatement.sheet,
    { month: chosen, supplierId },
    { enabled: !!supplierId, quiet: true },
  ).data;
  const month = chosen ?? sheet?.month ?? today.format(monthFormat);

  const hasTax = !!sheet?.hasTax;
  const omit = useMemo(
    () => [...(ownId ? ['supplierName'] : []), ...(hasTax ? [] : ['net', 'tax', 'taxRate'])],
    [ownId, hasTax],
  );
  const { searched, ready } = useColumns(portalStatement.list, omit);
  const list = useList(portalStatement.list);
  const isWhole = Object.keys(list.filters).every((name) => name === 'month' || name === 'supplierId');
  const print = {
    label: t('action.print'),
    icon: <PrinterOutlined />,
    disabled: !sheet?.totals.lineCount,
    run: () => show(<StatementSheet route={portalStatement.sheet} month={month} supplierId={supplierId} />),
  };
  return (
    <>
      {ready && (
        <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters} shownApart={['month']}>
          <Form.Item label={t('supplierStatement.field.month')} htmlFor={id}>
            <MonthInput id={id} value={month} onChange={(next) => list.setFilters({ ...list.filters, month: next })} />
          </Form.Item>
        </QueryForm>
      )}
      <ListPanel
        source={portalStatement.list}
        list={list}
        exportRoute={portalStatement.export}
        omit={omit}
        totals={isWhole ? sheet?.totals : undefined}
        actions={[print]}
        note={sheet && <ColourTag colour={sheet.closedAt ? 'green' : 'gold'}>{closingNoteOf(t, sheet)}</ColourTag>}
        emptyHint={t('portal.noLines')}
      />
    </>
  );
}
