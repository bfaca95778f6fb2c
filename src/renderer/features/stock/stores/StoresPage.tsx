import { stores } from '@shared/stock/stores';
import { toolStatuses } from '@shared/stock/tool-flow';
import { addAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Loading } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink, pagePermission } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { pileCell } from '../ledger/piles';
import { useHasCabinets } from '../ledger/use-has-cabinets';
import { usePileActions } from './pile-actions';
import { OpeningDialog, ReceiveDialog } from './receiving';
import { SlotTransferDialog } from './transfers';
import { WithBins } from './WithBins';

function Stock() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const cabinets = useHasCabinets();
  const pileActions = usePileActions();
  if (!pileActions) return <Loading />;
  return (
    <ListPage
      source={stores.list}
      exportRoute={stores.export}
      actions={[
        { ...addAction(t, stores.receive, () => show(<ReceiveDialog />)), label: t('action.receive') },
        { label: t('action.opening'), permission: stores.opening.permission, run: () => show(<OpeningDialog />) },
        cabinets && {
          label: t('stores.fromSlot'),
          permission: stores.transferFromSlot.permission,
          run: () => show(<SlotTransferDialog />),
        },
      ]}
      bulkActions={pileActions.ofMany}
      rowActions={pileActions.ofOne}
      cells={{
        productName: pileCell(['claimed']),
        status: ({ status, claimed }) =>
          claimed ? (
            <ColourTag colour="red">{t('stores.claimed')}</ColourTag>
          ) : (
            <StatusTag choices={toolStatuses} value={status} />
          ),
        code: ({ code }) =>
          code ? (
            <PageLink to="records" filters={{ code }}>
              {code}
            </PageLink>
          ) : (
            <span className="muted">-</span>
          ),
      }}
      note={
        can(pagePermission('ledger')) && (
          <PageLink to="ledger" filters={{ action: 'receive' }}>
            {t('stores.pastReceipts')}
          </PageLink>
        )
      }
      emptyHint={t('stores.empty')}
    />
  );
}

export default function StoresPage() {
  const t = useT();
  return (
    <WithBins label={t('stores.title')}>
      <Stock />
    </WithBins>
  );
}
