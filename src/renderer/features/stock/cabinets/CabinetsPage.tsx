import { PlusOutlined } from '@ant-design/icons';
import { useNavigate } from 'react-router-dom';
import { cabinets } from '@shared/stock/cabinets';
import { cabinetLink } from '@shared/cabinet-link/link';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { addressOf, PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { LinkDialog } from '@renderer/features/cabinet-link/LinkDialog';
import { cribLinks } from '@renderer/features/crib/links';
import { CabinetDialog, type CabinetRow } from './CabinetDialog';
import { useUnlessOccupied } from './occupied';
import { OnlineTag } from './OnlineTag';

export default function CabinetsPage() {
  const t = useT();
  const navigate = useNavigate();
  const { show } = usePage();
  const unlessOccupied = useUnlessOccupied();

  function rowActions(cabinet: CabinetRow): MaybeAction[] {
    const { id, name } = cabinet;
    const texts = {
      success: t('kit.deleted'),
      title: t('cabinet.notDeleted', { name }),
      hint: t('cabinet.thenDisable'),
    };
    return [
      {
        label: t('action.edit'),
        permission: cabinets.edit.permission,
        run: () => show(<CabinetDialog cabinet={cabinet} />),
      },
      {
        label: t('cabinet.slots'),
        permission: cribLinks.slots.permission,
        run: () => void navigate(addressOf(cribLinks.slots, { cabinetId: id })),
      },
      cabinet.type === 'main' && {
        label: t('action.link'),
        permission: cabinetLink.get.permission,
        run: () => show(<LinkDialog id={id} name={name} />),
      },
      {
        label: t('action.remove'),
        danger: true,
        permission: cabinets.remove.permission,
        confirm: t('kit.deleteQuestion', { name }),
        run: () => unlessOccupied(cabinets.remove, { ids: [id] }, texts),
      },
    ];
  }

  return (
    <ListPage
      source={cabinets.list}
      exportRoute={cabinets.export}
      actions={[
        {
          label: t('action.add'),
          icon: <PlusOutlined />,
          primary: true,
          permission: cabinets.add.permission,
          run: () => show(<CabinetDialog />),
        },
      ]}
      rowActions={rowActions}
      cells={{
        online: (cabinet) => <OnlineTag {...cabinet} />,
        takeSlotCount: ({ id, takeSlotCount }) => (
          <PageLink to={cribLinks.inventory} filters={{ cabinetId: id }}>
            {takeSlotCount}
          </PageLink>
        ),
      }}
      emptyHint={t('cabinet.empty')}
    />
  );
}
