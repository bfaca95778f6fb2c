import { Select } from 'antd';
import { useState } from 'react';
import { tName } from '@shared/tooling/t-numbers';
import { setupSheets, type SetupSheet } from '@shared/tooling/tool-lists';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { SheetHeading } from '@renderer/kit/print/SheetHeading';
import { Facts } from '@renderer/kit/record/Facts';
import { useT } from '@renderer/state/i18n';
import type { Operation } from './drafts';
import './lists.css';

export const partTitle = ({ name, drawingNumber, revision }: SetupSheet['part']) =>
  [name, drawingNumber, revision].filter(Boolean).join(' ');

/** An operation that a supplier does needs none of our tools, whatever it lists. */
export const withTools = ({ operations }: SetupSheet) =>
  operations.filter(({ outsourced, lines }) => !outsourced && lines.length > 0);

const headings = ['tNumber', 'productId', 'brandName', 'places', 'mounted', 'edges', 'piecesPerEdge'] as const;
const mostPlaces = 3;

function Tools({ lines }: Pick<Operation, 'lines'>) {
  const t = useT();
  return (
    <table>
      <thead>
        <tr>
          {headings.map((name) => (
            <th key={name}>{t.field('toolList', name)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map(({ id, tNumber, places, mounted, edges, piecesPerEdge, lent, note, ...product }) => (
          <tr key={id}>
            <th scope="row">{tName(tNumber)}</th>
            <td>
              {`${product.productName} ${product.specification}`}
              <small>{[product.materialCode, note].filter(Boolean).join(' · ')}</small>
            </td>
            <td>{product.brandName}</td>
            <td>
              {places.slice(0, mostPlaces).map((place) => (
                <div key={place}>{place}</div>
              ))}
            </td>
            <td>{mounted}</td>
            <td>{!lent && edges}</td>
            <td>{lent ? t('toolList.lent') : piecesPerEdge && formatNumber(piecesPerEdge)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Each operation has a page of its own, since it goes to a machine of its own. */
function Page({ sheet: { part, order }, operation }: { sheet: SetupSheet; operation: Operation }) {
  const t = useT();
  const { sequence, name, setupMinutes, seconds, lines } = operation;
  const heading = (
    <>
      <h2>{`${t('toolList.sheet')} · ${sequence}. ${name}`}</h2>
      <Facts
        facts={[
          [t('part.field.name'), part.name],
          [t('part.field.drawingNumber'), part.drawingNumber],
          [t('part.field.revision'), part.revision],
          [t('part.field.material'), part.material],
          [t('part.field.setupTimes'), setupMinutes > 0 && formatNumber(setupMinutes)],
          [t('part.field.seconds'), seconds > 0 && formatNumber(seconds)],
          [t('field.quantity'), order && formatNumber(order.quantity)],
          [t('orderChange.field.dueDate'), order?.dueDate],
        ]}
      />
    </>
  );
  return (
    <article className="setup-sheet">
      {order ? (
        <SheetHeading code={order.code} label={t('productionOrder.sheet.qrCode')}>
          {heading}
        </SheetHeading>
      ) : (
        <header className="sheet-heading">
          <div>{heading}</div>
        </header>
      )}
      <Tools lines={lines} />
    </article>
  );
}

const everyOperation = 0;

/** `stepId` is the order's operation that it opens with. */
export function SetupSheetDialog({ of, id, stepId }: { of: 'part' | 'order'; id: number; stepId?: number }) {
  const t = useT();
  const query = useRead(of === 'part' ? setupSheets.ofPart : setupSheets.ofOrder, { id }, { quiet: true });
  const [chosen, setChosen] = useState(stepId ?? everyOperation);
  // A list that was saved a moment ago must not print as it was before.
  const sheet = query.isFetchedAfterMount || !query.isFetching ? query.data : undefined;
  const operations = sheet ? withTools(sheet) : [];
  const shown = operations.filter((one) => chosen === everyOperation || one.id === chosen);
  const controls = operations.length > 1 && (
    <Select
      aria-label={t('toolList.field.operationName')}
      popupMatchSelectWidth={false}
      value={chosen}
      options={[
        { value: everyOperation, label: t('toolList.everyOperation') },
        ...operations.map((one) => ({ value: one.id, label: `${one.sequence}. ${one.name}` })),
      ]}
      onChange={setChosen}
    />
  );
  return (
    <PrintDialog title={t('toolList.sheet')} controls={controls} disabled={shown.length === 0}>
      {!sheet &&
        (query.error ? <Failure message={query.error.message} onRetry={() => query.refetch()} /> : <Loading />)}
      {sheet && shown.map((operation) => <Page key={operation.id} sheet={sheet} operation={operation} />)}
      {sheet && shown.length === 0 && <p>{t('toolList.none')}</p>}
    </PrintDialog>
  );
}
