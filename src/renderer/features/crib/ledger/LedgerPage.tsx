import { FormOutlined } from '@ant-design/icons';
import { movements } from '@shared/crib/movements';
import { formatMoney, formatNumber } from '@renderer/kit/format';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { orderCell } from '../../production/plans/cells';
import { ActionCell } from './ActionCell';
import MovementDrawer from './MovementDrawer';
import { SlipDialog } from './SlipDialog';
import { useVoidAction } from './void-action';

const struckIf = (voidedById: number | null, text: string) => (voidedById === null ? text : <s>{text}</s>);

export default function LedgerPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const voiding = useVoidAction();
  return (
    <ListPage
      source={movements.list}
      exportRoute={movements.export}
      actions={[
        can(['cutter:tool:take', 'cutter:tool:return', 'cutter:tool:park']) && {
          label: t('movement.slip.title'),
          icon: <FormOutlined />,
          permission: 'cutter:movement:backdate',
          run: () => show(<SlipDialog />),
        },
      ]}
      rowActions={(movement) => [
        { label: t('action.query'), run: () => show(<MovementDrawer id={movement.id} />) },
        voiding(movement),
      ]}
      cells={{
        occurredAt: ({ occurredAt, postedAt }) => (
          <>
            {occurredAt}
            {postedAt && <div className="muted">{t('movement.postedOn', { date: postedAt.slice(0, 10) })}</div>}
          </>
        ),
        action: (movement) => <ActionCell movement={movement} />,
        orderCode: orderCell,
        quantity: ({ voidedById, quantity }) => struckIf(voidedById, formatNumber(quantity)),
        charge: ({ voidedById, charge }) => struckIf(voidedById, formatMoney(charge)),
      }}
      note={t('movement.sixMonths')}
      emptyHint={t('movement.empty')}
    />
  );
}
