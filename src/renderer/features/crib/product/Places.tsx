import { Flex } from 'antd';
import { columnBuilder } from '@shared/core/api/columns';
import { hindrances, otherConditions, productPage, type ProductPlace } from '@shared/crib/product-page';
import { issuingPermissions } from '@shared/crib/tools';
import { stores } from '@shared/stock/stores';
import { toolConditions } from '@shared/stock/tool-flow';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { formatNumber } from '@renderer/kit/format';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink, pagePermission } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { boardList } from '@renderer/features/stock/reports/board-lists';
import { Count } from '@renderer/features/stock/reports/cells';
import { ReceiveDialog } from '@renderer/features/stock/stores/receiving';
import { IssueProductDialog } from '../loans/IssueDialog';
import { sumOf, under, usePlaces } from './reads';

const col = columnBuilder();

/** Leaves room for the page's heading and figures above, so that the total shows without scrolling. */
const besideRows = 290;

/** `parts` is false where only a number is known, so that a column of nothing but those stays away. */
const keyed = (places: readonly ProductPlace[]) =>
  places.map((place, id) => ({ ...place, id, parts: place.place !== null }));

function PlaceName({
  place: { place, placeId, placeName, cabinetId, bins, holderId, holderName },
}: {
  place: ProductPlace;
}) {
  if (!placeName) return <span className="muted">-</span>;
  if (place === 'person')
    return (
      <RecordLink kind="person" id={holderId}>
        {placeName}
      </RecordLink>
    );
  return (
    <span title={[placeName, bins, holderName].filter(Boolean).join(' ')}>
      {place === 'slot' ? (
        <PageLink to="slots" filters={{ cabinetId, slotId: placeId }}>
          {placeName}
        </PageLink>
      ) : (
        placeName
      )}{' '}
      {bins && <strong>{bins}</strong>}
      <RecordLink kind="person" id={holderId}>
        {holderName}
      </RecordLink>
    </span>
  );
}

/** New or not, and whatever keeps some from being taken. */
function Parts({ place }: { place: ProductPlace }) {
  const t = useT();
  const isStock = place.stage === 'inSlots' || place.stage === 'inStorerooms';
  const pieces = { ...place, new: place.quantity - sumOf([place], ...otherConditions) };
  const conditions = isStock && place.place ? toolConditions.values.filter((one) => pieces[one] > 0) : [];
  return (
    <span className="product-parts">
      {conditions.map((condition) => (
        <span key={condition}>{`${t(toolConditions.label(condition))} ${formatNumber(pieces[condition])}`}</span>
      ))}
      {hindrances
        .filter((hindrance) => place[hindrance] > 0)
        .map((hindrance) => (
          <ColourTag key={hindrance} colour={hindrance === 'reserved' ? 'cyan' : 'red'}>
            {`${t(`productPage.hindrance.${hindrance}`)} ${formatNumber(place[hindrance])}`}
          </ColourTag>
        ))}
    </span>
  );
}

function PlaceTable({ productId, places }: { productId: number; places: readonly ProductPlace[] }) {
  const t = useT();
  // Those who hold some have a section of their own, and are one row here.
  const inUse = under(places, 'inUse');
  const [first] = inUse;
  const people = first && {
    ...first,
    ...Object.fromEntries([...hindrances, 'quantity' as const].map((key) => [key, sumOf(inUse, key)])),
    ...(inUse.length > 1 && { placeName: t('productPage.people', { people: inUse.length }), holderId: null }),
  };
  const rows = places.flatMap((place) => (place.stage !== 'inUse' ? place : place === first && people ? people : []));
  const columns = [
    col.text('stage', { width: 90 }),
    col.text('placeName', { width: 180, sparse: true }),
    col.text('parts', { width: 180, sparse: true }),
    col.number('quantity', { width: 70 }),
  ];
  return (
    <DataTable
      columns={columns.map((column) => ({ ...column, title: t.field('productPage', column.key) }))}
      rows={keyed(rows)}
      totals={{ quantity: sumOf(places, 'quantity') }}
      heightDifference={besideRows}
      cells={{
        stage: ({ stage }) => t(`toolBoard.field.${stage}`),
        placeName: (place) => <PlaceName place={place} />,
        parts: (place) => <Parts place={place} />,
        quantity: ({ stage, quantity }) => <Count value={quantity} {...boardList(stage, productId)} />,
      }}
    />
  );
}

export function Places({ productId }: { productId: number }) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const query = usePlaces(productId);
  if (!can(productPage.places)) return null;

  const stored = under(query.data?.places ?? [], 'inStorerooms');
  const actions = [
    issuingPermissions.every(can) &&
      sumOf(stored, 'quantity') > sumOf(stored, ...hindrances) && {
        label: t('tool.issue'),
        run: () => show(<IssueProductDialog productId={productId} />),
      },
    {
      label: t('action.receive'),
      permission: stores.receive.permission,
      run: () => show(<ReceiveDialog productId={productId} />),
    },
  ];
  return (
    <Panel title={t('productPage.where')} extra={<ActionButtons actions={actions} />} className="product-places">
      <Loaded query={query}>
        {({ places, isWhole }) => (
          <Flex vertical gap={8}>
            {places.length > 0 ? <PlaceTable productId={productId} places={places} /> : t('productPage.nowhere')}
            {!isWhole && <small className="muted">{t('productPage.partOnly')}</small>}
          </Flex>
        )}
      </Loaded>
    </Panel>
  );
}

export function Holders({ productId }: { productId: number }) {
  const t = useT();
  const can = useCan();
  const inUse = under(usePlaces(productId).data?.places ?? [], 'inUse');
  if (inUse.length === 0) return null;

  const columns = [
    col.text('holderName', { width: 100 }),
    col.number('quantity', { width: 70 }),
    col.text('takenAt', { width: 140, sparse: true }),
    col.text('dueAt', { width: 180, sparse: true }),
  ];
  const all = can(pagePermission('holdings')) && (
    <PageLink to="holdings" filters={{ productId }}>
      {t('productPage.toHoldings')}
    </PageLink>
  );
  return (
    <Panel title={t('productPage.who')} extra={all} className="product-places">
      <DataTable
        columns={columns.map((column) => ({ ...column, title: t.field('productPage', column.key) }))}
        rows={keyed(inUse.toSorted((a, b) => (a.takenAt ?? '').localeCompare(b.takenAt ?? '')))}
        heightDifference={besideRows}
        cells={{
          takenAt: ({ takenAt }) => takenAt?.slice(0, 16),
          dueAt: ({ dueAt, overdue }) => (
            <>
              {dueAt?.slice(0, 10)} {overdue > 0 && <ColourTag colour="red">{t('tool.overdue')}</ColourTag>}
            </>
          ),
        }}
      />
    </Panel>
  );
}
