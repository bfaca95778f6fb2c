// One order as its supplier gets it.
import { formatDate } from '@shared/core/time';
import { writeWorkbook, type SheetColumn } from '@shared/core/write-workbook';
import { priceField, purchaseOrderStatuses } from '@shared/purchasing/order-flow';
import type { Reading } from '@server/core/context';
import { loadXlsx } from '@server/core/excel/library';
import { orderDetails } from './order-list';

export async function orderWorkbook(reading: Reading, input: { id: number }) {
  const { t, settings } = reading;
  const order = await orderDetails(reading, input);
  const { code, withTax, placedAt, status } = order;
  const label = (key: string) => t.field('purchaseOrder', key);
  const lines = order.lines.map((line) =>
    Object.assign(line, { taxRate: line.taxRate / 100, promisedOn: line.promisedOn ?? order.promisedOn }),
  );
  const column = (key: string, kind: SheetColumn['kind'] = 'text') => ({ key, kind, width: 80, label: label(key) });
  const ifUsed = (key: keyof (typeof lines)[number], kind?: SheetColumn['kind']) =>
    lines.some((line) => line[key]) ? [column(key, kind)] : [];
  const taxed = [column('net', 'money'), column('taxRate', 'number'), column('tax', 'money'), column('gross', 'money')];
  const columns = [
    ...['materialCode', 'productName', 'specification', 'brandName'].map((key) => column(key)),
    ...ifUsed('supplierCode'),
    column('quantity', 'number'),
    ...ifUsed('pieceUnit'),
    ...ifUsed('closedShort', 'number'),
    { ...column('price', 'unitPrice'), label: label(priceField(withTax)) },
    ...(withTax === null ? [column('amount', 'money')] : taxed),
    ...ifUsed('promisedOn', 'date'),
  ];
  const { quantity, amount, net, tax, gross } = order;
  const totals = { materialCode: t('kit.totals'), quantity, amount, net, tax, gross };

  const isValid = placedAt !== null && status !== 'cancelled';
  const standing = isValid ? '' : t(purchaseOrderStatuses.label(status));
  const facts = {
    ...order,
    placedAt: placedAt === null ? '' : formatDate(placedAt, settings.timeZone),
  };
  const named = [
    'code',
    'companyName',
    'supplierName',
    'supplierContact',
    'placedAt',
    'buyerName',
    'approverName',
    'note',
  ] as const;
  const notes = [
    ...(isValid ? [] : [t('purchaseOrder.notValid', { status: standing })]),
    ...named.flatMap((key) => (facts[key] ? t('purchaseOrder.fact', { label: label(key), value: facts[key] }) : [])),
  ];
  await loadXlsx();
  const sheet = { title: code, columns, rows: [...lines, totals], notes };
  return {
    name: `${[t('purchaseOrder.one'), code, standing].filter(Boolean).join(' ')}.xlsx`,
    bytes: await writeWorkbook([sheet], { t, timeZone: settings.timeZone }),
  };
}
