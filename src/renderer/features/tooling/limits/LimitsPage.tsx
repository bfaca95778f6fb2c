import { Button, Flex } from 'antd';
import { maxPageSize } from '@shared/core/api/list';
import { limits, usualMargin } from '@shared/tooling/limits';
import { useRead } from '@renderer/api/queries';
import { addAction, editAction, removeAction } from '@renderer/kit/actions/action';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { LimitDialog, type Draft } from './LimitDialog';
import './limits.css';

const usualRules = {
  allowance: { kind: 'allowance', margin: usualMargin },
  perShift: { kind: 'period', measure: 'piecesEach', period: 'shift', pieces: 10 },
  perMonth: { kind: 'period', measure: 'money', period: 'month', money: 5000 },
  oldForNew: { kind: 'oldForNew', fromPrice: 100 },
} satisfies Record<string, Draft>;

/** Those that the factory has none like. Each opens filled in, so that its figure can be tried before it holds. */
function UsualRules() {
  const t = useT();
  const { show } = usePage();
  const rows = useRead(limits.list, { pageSize: maxPageSize }, { quiet: true }).data?.rows;
  const isSet = ({ kind, measure }: Draft) =>
    rows?.some((row) => row.kind === kind && row.measure === (measure ?? null));
  const names = (Object.keys(usualRules) as (keyof typeof usualRules)[]).filter((name) => !isSet(usualRules[name]));
  if (!rows || names.length === 0) return null;
  return (
    <Panel className="usual-limits">
      <Flex wrap gap={8} align="center">
        <span className="muted">{t('limit.usualRules')}</span>
        {names.map((name) => (
          <Button key={name} onClick={() => show(<LimitDialog rule={usualRules[name]} />)}>
            {t(`limit.usual.${name}`)}
          </Button>
        ))}
      </Flex>
    </Panel>
  );
}

export default function LimitsPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  return (
    <>
      {can(limits.add) && <UsualRules />}
      <ListPage
        source={limits.list}
        exportRoute={limits.export}
        actions={[addAction(t, limits.add, () => show(<LimitDialog />))]}
        rowActions={(rule) => [
          editAction(t, limits.edit, () => show(<LimitDialog rule={rule} />)),
          removeAction(t, limits.remove, rule.id, rule.sentence),
        ]}
        cells={{
          sentence: ({ sentence }) => <span className="limit-text">{sentence}</span>,
          enabled: (rule) => (
            <SwitchCell
              label={rule.sentence}
              value={rule.enabled}
              route={limits.edit}
              input={(enabled) => ({ ...rule, enabled })}
            />
          ),
        }}
        emptyHint={t('limit.empty')}
      />
    </>
  );
}
