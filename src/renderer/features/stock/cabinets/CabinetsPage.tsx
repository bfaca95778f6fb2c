import { useNavigate } from 'react-router-dom';
import { cabinets } from '@shared/stock/cabinets';
import { addAction, editAction, type MaybeAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Loading } from '@renderer/kit/Loaded';
import { useExtensions } from '@renderer/kit/module';
import { usePage, type Show } from '@renderer/kit/page-context';
import { addressOf, PageLink, pagePermission } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { CabinetDialog, type CabinetRow } from './CabinetDialog';
import { useUnlessOccupied } from './occupied';
import { OnlineTag } from './OnlineTag';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** In a cabinet's row. */
    cabinetActions: (cabinet: CabinetRow, show: Show) => MaybeAction[];
  }
}

export default function CabinetsPage() {
  const t = useT();
  const navigate = useNavigate();
  const { show } = usePage();
  const unlessOccupied = useUnlessOccupied();
  const added = useExtensions('cabinetActions');
  if (!added) return <Loading />;

  const rowActions = (cabinet: CabinetRow): MaybeAction[] => {
    const { id, name } = cabinet;
    const texts = {
      success: t('kit.deleted'),
      title: t('cabinet.notDeleted', { name }),
      hint: t('cabinet.thenDisable'),
    };
    return [
      editAction(t, cabinets.edit, () => show(<CabinetDialog cabinet={cabinet} />)),
      {
        label: t('cabinet.slots'),
        permission: pagePermission('slots'),
        run: () => void navigate(addressOf('slots', { cabinetId: id })),
      },
      ...added.flatMap((actionsOf) => actionsOf(cabinet, show)),
      {
        label: t('action.remove'),
        danger: true,
        permission: cabinets.remove.permission,
        confirm: t('kit.deleteQuestion', { name }),
        run: () => unlessOccupied(cabinets.remove, { ids: [id] }, texts),
      },
    ];
  };

  return (
    <ListPage
      source={cabinets.list}
      exportRoute={cabinets.export}
      actions={[addAction(t, cabinets.add, () => show(<CabinetDialog />))]}
      rowActions={rowActions}
      cells={{
        online: (cabinet) => <OnlineTag {...cabinet} />,
        takeSlotCount: ({ id, takeSlotCount }) => (
          <PageLink to="inventory" filters={{ cabinetId: id }}>
            {takeSlotCount}
          </PageLink>
        ),
      }}
      emptyHint={t('cabinet.empty')}
    />
  );
}
