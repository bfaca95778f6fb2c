import { discrepancies, eventTypes, type Discrepancy } from '@shared/cabinet-link/cabinet-events';
import type { Translate } from '@shared/core/i18n/messages';
import { lookups } from '@shared/system/lookups';
import { useBulk } from '@renderer/kit/actions/bulk';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { EventDrawer } from './EventDrawer';

type Props = { row: Discrepancy };

function nameOf({ type, slotName, personName, quantity, occurredAt }: Discrepancy, t: Translate) {
  const what = `${t(eventTypes.label(type))}${quantity === null ? '' : ` × ${quantity}`}`;
  return [what, slotName, personName, occurredAt].filter(Boolean).join(' · ');
}

function Lead({ row }: Props) {
  const t = useT();
  return (
    <>
      <b>{nameOf(row, t)}</b>
      <div>{row.cause}</div>
    </>
  );
}

function BookDialog({ row }: Props) {
  const t = useT();
  const { id, userId, quantity } = row;
  return (
    <DialogForm
      compact
      route={discrepancies.book}
      title={t('cabinetEvent.bookTitle')}
      okText={t('cabinetEvent.book')}
      lead={<Lead row={row} />}
      initial={{ id, userId, quantity: quantity || null }}
      fields={(field) => [
        quantity !== null && field.picker('userId', lookups.users),
        quantity !== null && field.number('quantity', { min: 1 }),
        field.note('note', { hint: t('cabinetEvent.bookHint') }),
      ]}
    />
  );
}

function CloseDialog({ row }: Props) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={discrepancies.close}
      title={t('cabinetEvent.closeTitle')}
      lead={<Lead row={row} />}
      initial={{ id: row.id }}
      fields={(field) => [field.note('note', { hint: t('cabinetEvent.closeHint') })]}
    />
  );
}

export default function DiscrepanciesPage() {
  const t = useT();
  const { show } = usePage();
  const cabinets = useHasCabinets();
  const { permission } = discrepancies.book;
  const bulk = useBulk();
  const each = {
    name: (row: Discrepancy) => nameOf(row, t),
    input: ({ id }: Discrepancy) => ({ id }),
  };
  return (
    <ListPage
      source={discrepancies.list}
      exportRoute={discrepancies.export}
      emptyHint={t(cabinets ? 'cabinetEvent.noDiscrepancies' : 'cabinetEvent.noCabinet')}
      bulkActions={(ticked) => [
        // In the order in which they happened, since a return needs its take.
        bulk(
          ticked.toSorted((a, b) => a.occurredAt.localeCompare(b.occurredAt) || a.id - b.id),
          {
            ...each,
            label: t('cabinetEvent.bookAsReported'),
            route: discrepancies.book,
            lead: t('cabinetEvent.bookAsReportedLead'),
            suits: ({ bookable }) => bookable,
            fields: (field) => [field.text('note')],
          },
        ),
        bulk(ticked, {
          ...each,
          label: t('cabinetEvent.close'),
          route: discrepancies.close,
          about: ({ cause }) => cause,
          suits: ({ status }) => status === 'open',
          fields: (field) => [field.note('note', { hint: t('cabinetEvent.closeHint') })],
        }),
      ]}
      rowActions={(row) => [
        { label: t('action.query'), run: () => show(<EventDrawer event={row} />) },
        row.bookable && { label: t('cabinetEvent.book'), permission, run: () => show(<BookDialog row={row} />) },
        row.status === 'open' && {
          label: t('cabinetEvent.close'),
          permission,
          run: () => show(<CloseDialog row={row} />),
        },
      ]}
      cells={{
        slotName: ({ slotId, slotName }) =>
          slotId ? (
            <PageLink to="ledger" filters={{ slotId }}>
              {slotName}
            </PageLink>
          ) : (
            slotName
          ),
      }}
    />
  );
}
