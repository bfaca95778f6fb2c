import { productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { whereIs } from '@shared/stock/piles';
import { toolConditions } from '@shared/stock/tool-flow';
import { kits } from '@shared/tooling/kits';
import { useRead } from '@renderer/api/queries';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { SheetHeading } from '@renderer/kit/print/SheetHeading';
import { Facts } from '@renderer/kit/record/Facts';
import { useT } from '@renderer/state/i18n';
import './kits.css';

type Sheet = Received<typeof kits.pickLists>[number];

const headings = ['place', 'tNumber', 'productName', 'quantity', 'picked'] as const;

const counted = (row: Sheet['kept'][number]) => `${productTitle(row)} × ${row.quantity}`;

/** Its QR code is the order's, so the counter reads it as the traveller. */
function PickList({ sheet }: { sheet: Sheet }) {
  const t = useT();
  const { orderCode, lines, short, kept, forPieces } = sheet;
  // What a slot gives in several takes is fetched in one walk.
  const stops = [...Map.groupBy(lines, ({ pile }) => pile.id).values()];
  return (
    <article className="pick-list">
      <SheetHeading code={orderCode} label={t('productionOrder.sheet.qrCode')}>
        <h2>{t('toolKit.pickList')}</h2>
        <Facts
          facts={[
            [t('toolKit.field.partName'), sheet.partName],
            [t('toolKit.field.operation'), sheet.operation],
            [t('field.machineName'), sheet.machineName],
            [t('toolKit.field.operatorName'), sheet.operatorName],
            [t('toolKit.field.startAt'), sheet.startAt.slice(0, 16)],
          ]}
        />
      </SheetHeading>
      {lines.length > 0 && (
        <table>
          <thead>
            <tr>
              {headings.map((name) => (
                <th key={name}>{t.field('toolKit', name)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {stops.map(
              ([first, ...more]) =>
                first && (
                  <tr key={first.pile.id}>
                    <th scope="row">{whereIs(first.pile)}</th>
                    <td>{first.tNumbers}</td>
                    <td>
                      {productTitle(first.pile)}
                      <small>
                        {[first.pile.code, !first.pile.lent && t(toolConditions.label(first.pile.condition))]
                          .filter(Boolean)
                          .join(' · ')}
                      </small>
                    </td>
                    <td>{more.reduce((sum, { quantity }) => sum + quantity, first.quantity)}</td>
                    <td />
                  </tr>
                ),
            )}
          </tbody>
        </table>
      )}
      {lines.length + short.length === 0 && <p>{t('toolKit.nothingToPick')}</p>}
      {short.map((row) => (
        <p key={row.productId}>
          <strong>{t('toolKit.sheet.short', { tools: counted(row) })}</strong>
          {row.substitutes.map((pile) => (
            <small key={pile.id}>{t('toolKit.sheet.instead', { tools: counted(pile), place: whereIs(pile) })}</small>
          ))}
        </p>
      ))}
      {kept.map((row) => (
        <p key={row.productId}>{t('toolKit.sheet.kept', { tools: counted(row) })}</p>
      ))}
      {!!forPieces && <p>{t('counter.traveller.forPieces', { pieces: forPieces })}</p>}
    </article>
  );
}

export function PickLists({ ids }: { ids: number[] }) {
  const t = useT();
  const query = useRead(kits.pickLists, { ids }, { quiet: true });
  const sheets = query.isFetchedAfterMount ? query.data : undefined;
  return (
    <PrintDialog title={t('toolKit.pickList')} disabled={!sheets?.length}>
      {!sheets &&
        (query.error ? <Failure message={query.error.message} onRetry={() => query.refetch()} /> : <Loading />)}
      {sheets?.map((sheet) => (
        <PickList key={sheet.id} sheet={sheet} />
      ))}
      {sheets?.length === 0 && <p>{t('toolKit.nothingToPick')}</p>}
    </PrintDialog>
  );
}
