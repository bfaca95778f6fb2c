import { App, Segmented } from 'antd';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { suppliers } from '@shared/catalogue/suppliers';
import { mostOrdered } from '@shared/purchasing/orders';
import { acceptProposal, proposalViews, purchaseList, type ProposalRow } from '@shared/purchasing/proposal';
import { call } from '@renderer/api/call';
import { submit, useRead } from '@renderer/api/queries';
import { DrawerLink } from '@renderer/kit/Drawer';
import { formatMoney, formatNumber, formatUnitPrice } from '@renderer/kit/format';
import { Picker } from '@renderer/kit/inputs/Picker';
import { WholeNumberInput } from '@renderer/kit/inputs/WholeNumberInput';
import type { Cells } from '@renderer/kit/list/DataTable';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { usePage, useUnsaved } from '@renderer/kit/page-context';
import { addressOf, PageLink } from '@renderer/kit/PageLink';
import { useTotals } from '@renderer/kit/report/ReportPage';
import { usePrinting } from '@renderer/kit/report/ReportSheet';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { Arithmetic } from './Arithmetic';
import { AskSuppliers } from './AskSuppliers';
import { chosen, comingOf, nameOf, type Change, type Chosen } from './choices';
import './proposal.css';

const printed = [
  'supplierName',
  'supplierContact',
  'materialCode',
  'productName',
  'specification',
  'packs',
  'packUnit',
  'quantity',
  'price',
  'cost',
];

const counted = (count: number, unit: string) => `${formatNumber(count)} ${unit}`.trim();

function totalsOf(lines: readonly Chosen[]) {
  const sum = (figure: 'packs' | 'quantity' | 'cost') => lines.reduce((total, line) => total + (line[figure] ?? 0), 0);
  return { packs: sum('packs'), quantity: sum('quantity'), cost: sum('cost') };
}

export default function PurchasePage() {
  const t = useT();
  const can = useCan();
  const navigate = useNavigate();
  const { show } = usePage();
  const { message } = App.useApp();
  const printing = usePrinting(purchaseList, { title: t('purchase.title'), keys: printed });
  const { searched, ready } = useColumns(purchaseList.list);
  const list = useList(purchaseList.list);
  const { show: view = 'toBuy', ...narrowing } = list.filters;

  const [changes, setChanges] = useState<Record<number, Change>>({});
  const isChanged = Object.keys(changes).length > 0;
  useUnsaved(isChanged);
  const lineOf = (row: ProposalRow) => chosen(row, changes[row.productId]);
  const change = ({ productId }: ProposalRow, to: Change) =>
    setChanges((before) => ({ ...before, [productId]: { ...before[productId], ...to } }));

  const proposed = useTotals(purchaseList.totals, list.filters);
  const sheet = useRead(purchaseList.sheet, list.filters, { enabled: isChanged, keepPrevious: true, quiet: true });
  const totals = isChanged && sheet.data ? totalsOf((sheet.data.rows as ProposalRow[]).map(lineOf)) : proposed;

  async function draft(all: readonly Chosen[]) {
    const lines = all.flatMap(({ productId, supplierId, quantity, seenOnOrder }) =>
      supplierId && quantity ? { productId, supplierId, quantity, seenOnOrder } : [],
    );
    const { orderIds } = await submit(acceptProposal, { lines });
    const drafted = new Set(lines.map(({ productId }) => String(productId)));
    setChanges((before) => Object.fromEntries(Object.entries(before).filter(([id]) => !drafted.has(id))));
    void message.success(
      t(orderIds.length > 0 ? 'purchase.drafted' : 'purchase.orderedMeanwhile', { total: orderIds.length }),
    );
    await navigate(addressOf('purchaseOrders', { status: 'draft' }));
  }

  /** Of every page that the filters leave. */
  async function accept() {
    const all = ((await call(purchaseList.sheet, list.selection)).rows as ProposalRow[]).map(lineOf);
    const unreadable = all.find(({ quantity }) => quantity === null);
    if (unreadable) return void message.error(t('purchase.error.quantity', { name: nameOf(unreadable.row) }));
    const lines = all.filter(({ quantity }) => quantity);
    if (lines.length === 0) return void message.info(t('purchase.nothing'));
    if (lines.every(({ supplierId }) => supplierId)) return draft(lines);
    return show(<AskSuppliers lines={lines} onDraft={draft} />);
  }

  /** Another supplier's price is known once the draft is made. */
  const hasOwnPrice = (row: ProposalRow) => [null, row.supplierId].includes(lineOf(row).supplierId);
  const shown: Cells<ProposalRow> = {
    packs: (row) => counted(lineOf(row).packs, row.packUnit),
    quantity: ({ quantity, pieceUnit }) => counted(quantity, pieceUnit),
    inStock: ({ inStock, productId }) => (
      <PageLink to="productStock" filters={{ productId }}>
        {formatNumber(inStock)}
      </PageLink>
    ),
    price: (row) => `${hasOwnPrice(row) ? '' : '≈ '}${formatUnitPrice(row.price)}`,
    cost: (row) => `${hasOwnPrice(row) ? '' : '≈ '}${formatMoney(lineOf(row).cost)}`,
  };
  const editable: Cells<ProposalRow> = {
    supplierName: (row) => (
      <Picker
        from={suppliers.options}
        aria-label={`${t('purchase.field.supplierName')} ${nameOf(row)}`}
        placeholder={t('purchase.chooseSupplier')}
        style={{ width: '100%' }}
        allowClear={false}
        known={row.supplierId ? { value: row.supplierId, label: row.supplierName } : undefined}
        value={lineOf(row).supplierId}
        onChange={(id) => change(row, { supplierId: id as number })}
      />
    ),
    quantity: (row) => (
      <div className="proposal-quantity">
        <WholeNumberInput
          aria-label={`${t('purchase.field.quantity')} ${nameOf(row)}`}
          min={0}
          max={mostOrdered}
          suffix={row.pieceUnit}
          value={lineOf(row).quantity}
          onChange={(quantity) => change(row, { quantity, seenOnOrder: comingOf(row) })}
        />
      </div>
    ),
  };
  const mayOrder = can(acceptProposal) && can(suppliers.options);

  return (
    <>
      {ready && (
        <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters} shownApart={['show']} />
      )}
      <ListPanel
        source={purchaseList.list}
        list={list}
        exportRoute={purchaseList.export}
        totals={totals}
        actions={[
          list.total > 0 && { label: t('purchase.draft'), primary: true, permission: acceptProposal, run: accept },
          printing(list.selection, list.total),
        ]}
        cells={{ ...shown, ...(mayOrder && editable) }}
        underRow={(row) => (
          <span className="proposal-why">
            {row.why}{' '}
            <DrawerLink permission={purchaseList.list.permission} drawer={<Arithmetic row={row} />}>
              {t('purchase.arithmetic')}
            </DrawerLink>
          </span>
        )}
        note={
          <Segmented
            value={view}
            options={proposalViews.map((value) => ({ value, label: t(`purchase.view.${value}`) }))}
            onChange={(next) => list.setFilters(next === 'toBuy' ? narrowing : { ...narrowing, show: next })}
          />
        }
        emptyHint={t('purchase.empty')}
      />
    </>
  );
}
