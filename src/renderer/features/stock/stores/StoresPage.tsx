import { PlusOutlined } from '@ant-design/icons';
import { stores } from '@shared/stock/stores';
import { toolStatuses } from '@shared/stock/tool-flow';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '@renderer/features/crib/links';
import { productCell } from './cells';
import { OpeningDialog } from './OpeningDialog';
import { usePileActions } from './pile-actions';
import { ReceiveDialog } from './ReceiveDialog';
import { SlotTransferDialog } from './SlotTransferDialog';

export default function StoresPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { ofOne, ofMany } = usePileActions();
  return (
    <ListPage
      source={stores.list}
      exportRoute={stores.export}
      actions={[
        {
          label: t('action.receive'),
          icon: <PlusOutlined />,
          primary: true,
          permission: stores.receive.permission,
          run: () => show(<ReceiveDialog />),
        },
        { label: t('action.opening'), permission: stores.opening.permission, run: () => show(<OpeningDialog />) },
        {
          label: t('stores.fromSlot'),
          permission: stores.transferFromSlot.permission,
          run: () => show(<SlotTransferDialog />),
        },
      ]}
      bulkActions={ofMany}
      rowActions={ofOne}
      cells={{
        productName: productCell,
        status: ({ status, claimed }) =>
          claimed ? (
            <ColourTag colour="red">{t('stores.claimed')}</ColourTag>
          ) : (
            <StatusTag choices={toolStatuses} value={status} />
          ),
        code: ({ code }) =>
          code ? (
            <PageLink to={cribLinks.records} filters={{ code }}>
              {code}
            </PageLink>
          ) : (
            <span className="muted">-</span>
          ),
      }}
      note={
        can(cribLinks.ledger.permission) && (
          <PageLink to={cribLinks.ledger} filters={{ action: 'receive' }}>
            {t('stores.pastReceipts')}
          </PageLink>
        )
      }
      emptyHint={t('stores.empty')}
    />
  );
}
