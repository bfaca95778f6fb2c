import { App, Tooltip } from 'antd';
import { overridePermission } from '@shared/crib/override';
import { limitLog } from '@shared/tooling/limits';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useT } from '@renderer/state/i18n';
import { MovementLink } from '@renderer/features/crib/ledger/drawer-links';
import { OverrideDialog } from '@renderer/features/crib/override/OverrideDialog';
import './limits.css';

const cells = {
  at: ({ at, movementId }: { at: string; movementId: number | null }) =>
    movementId ? <MovementLink id={movementId}>{at.slice(0, 16)}</MovementLink> : at.slice(0, 16),
  figures: ({ figures, rule }: { figures: string; rule: string }) => (
    <Tooltip title={rule}>
      <span className="limit-text">{figures}</span>
    </Tooltip>
  ),
};

export function PersonLimits({ id }: { id: number }) {
  const t = useT();
  return (
    <RecordList
      wide
      title={t('limitLog.title')}
      source={limitLog.list}
      filters={{ holderId: id }}
      all={{ to: 'limitLog' }}
      columns={['at', 'outcome', 'productName', 'specification', 'quantity', 'figures']}
      cells={cells}
    />
  );
}

export default function LimitLogPage() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();
  return (
    <ListPage
      source={limitLog.list}
      exportRoute={limitLog.export}
      cells={cells}
      rowActions={({ overridable, holderId: userId, holderName, productId, quantity, figures, rule }) => {
        const text = t('limit.told', { figures, rule });
        const stop = { stopped: { userId, productId, quantity }, mayOverride: true, text };
        const onAllowed = () => message.success(t('limitLog.allowed', { name: holderName }));
        return [
          overridable && {
            label: t('override.allow'),
            permission: overridePermission,
            run: () => show(<OverrideDialog stop={stop} onAllowed={onAllowed} />),
          },
        ];
      }}
      emptyHint={t('limitLog.empty')}
    />
  );
}
