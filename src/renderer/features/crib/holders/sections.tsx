// What the crib adds to a person's page and to a machine's.
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { movements } from '@shared/crib/movements';
import { scrap } from '@shared/crib/scrap';
import { tools } from '@shared/crib/tools';
import type { ToolAction } from '@shared/stock/tool-flow';
import { PageLink } from '@renderer/kit/PageLink';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useT } from '@renderer/state/i18n';
import { timeCell } from '../ledger/drawer-links';

type Props = { id: number };

interface MovementsProps {
  of: { holderId: number } | { machineId: number };
  action: Extract<ToolAction, 'take' | 'lose'>;
}

function Movements({ of, action }: MovementsProps) {
  const t = useT();
  return (
    <RecordList
      title={t(`tool.holder.recent.${action}`)}
      source={movements.list}
      filters={{ ...of, action, stands: true }}
      all={{ to: 'ledger' }}
      columns={['occurredAt', 'productName', 'specification', 'quantity']}
      cells={{ occurredAt: timeCell }}
    />
  );
}

export function PersonSections({ id }: Props) {
  const t = useT();
  return (
    <>
      <RecordList
        title={t('tool.holder.openOrders')}
        source={cabinetOrders.list}
        filters={{ partyId: id, open: true }}
        all={{ to: 'cabinetOrders' }}
        columns={['code', 'type', 'status', 'cabinetName']}
        cells={{
          code: (order) => (
            <PageLink to="cabinetOrders" filters={{ id: order.id, code: order.code }}>
              {order.code}
            </PageLink>
          ),
        }}
      />
      <Movements of={{ holderId: id }} action="take" />
      <Movements of={{ holderId: id }} action="lose" />
      <RecordList
        title={t('tool.holder.recent.scrap')}
        source={scrap.list}
        filters={{ holderId: id }}
        all={{ to: 'scrap' }}
        columns={['scrappedAt', 'productName', 'specification', 'usageHours']}
        cells={{ scrappedAt: ({ scrappedAt }) => scrappedAt.slice(0, 10) }}
      />
    </>
  );
}

export function MachineSections({ id }: Props) {
  const t = useT();
  return (
    <>
      <RecordList
        title={t('tool.holder.onMachine')}
        source={tools.holdings}
        filters={{ machineId: id }}
        all={{ to: 'holdings' }}
        columns={['productName', 'specification', 'quantity', 'holderName']}
      />
      <Movements of={{ machineId: id }} action="take" />
    </>
  );
}
