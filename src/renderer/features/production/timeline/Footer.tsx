import { CloseOutlined, LeftOutlined, RightOutlined, ToolOutlined } from '@ant-design/icons';
import { Button, Space } from 'antd';
import { memo } from 'react';
import { planStates } from '@shared/production/plans';
import { schedule } from '@shared/production/schedule';
import { timeline, type Board, type PlanFacts } from '@shared/production/timeline';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { orderCell } from '../plans/cells';
import { shortSpan, shortTime } from '../plans/wall-time';
import { editable, useEditActions } from './edits';
import { choose, seek, useMarks } from './marks';
import { signs } from './PlanBar';
import { PlanDrawer } from './PlanDrawer';

const Legend = memo(function Legend({ withTools }: { withTools: boolean }) {
  const t = useT();
  const mayEdit = useCan()(schedule.move);
  const marks = { ...signs, overrun: null, off: null, down: <ToolOutlined aria-hidden /> };
  return (
    <ul className="timeline-legend">
      {planStates.values.map((state) => (
        <li key={state} data-state={state}>
          <i>{signs[state]}</i>
          {t(planStates.label(state))}
        </li>
      ))}
      {(['pinned', 'orderLate', 'estimated', 'overlaps', 'overrun', 'off', 'down'] as const).map((mark) => (
        <li key={mark} data-mark={mark}>
          <i>{marks[mark]}</i>
          {t(`timeline.legend.${mark}`)}
        </li>
      ))}
      {withTools && (
        <li data-mark="missingTools">
          <i>{signs.missingTools}</i>
          {t('productionOrder.field.toolShort')}
        </li>
      )}
      <li className="muted">{t(mayEdit ? 'timeline.hint.edit' : 'timeline.hint.read')}</li>
    </ul>
  );
});

interface Props {
  board: Board | undefined;
}

const lacksTools = (board: Props['board']) =>
  !!board?.machines.some(({ bars }) => bars.some(({ missingTools }) => missingTools));

function Chosen({ id, board }: Props & { id: number }) {
  const t = useT();
  const { show } = usePage();
  const editsOf = useEditActions();
  const { data: facts } = useRead(timeline.plan, { id }, { quiet: true });
  const bar = board?.machines.flatMap(({ bars }) => bars).find((one) => one.id === id && one.plannedOn === null);
  // After an edit the bar is up to date before the facts are.
  const isCurrent = !!facts && facts.version >= (bar?.version ?? 0);
  const plan = isCurrent ? editable(facts) : bar;
  if (!plan) return <Legend withTools={lacksTools(board)} />;

  const { waitsFor, expectedEnd, daysLate = 0, ofOrder = [] }: Partial<PlanFacts> = isCurrent ? facts : {};
  const outlook = [
    waitsFor,
    expectedEnd && expectedEnd !== plan.endAt && t('timeline.expectedUntil', { time: shortTime(expectedEnd) }),
    isCurrent && t('productionPlan.due', { date: facts.dueDate }),
  ].filter(Boolean);
  const made = t('productionPlan.madeOf', { good: plan.made, quantity: plan.quantity });
  const step = (by: 1 | -1) => {
    const other = ofOrder[ofOrder.findIndex((one) => one.id === id) + by];
    const label = t(by > 0 ? 'timeline.nextOperation' : 'timeline.previousOperation');
    const icon = by > 0 ? <RightOutlined aria-hidden /> : <LeftOutlined aria-hidden />;
    return (
      <Button icon={icon} title={label} aria-label={label} disabled={!other} onClick={() => other && seek(other)} />
    );
  };
  return (
    <div className="timeline-chosen" role="group" aria-label={t('timeline.chosen')}>
      <div>
        <div>
          <strong>{orderCell(plan)}</strong> {`${plan.partName} · ${plan.operation} · ${shortSpan(plan)} · ${made}`}
        </div>
        <div className="muted" title={outlook.join(' · ')}>
          {daysLate > 0 && (
            <span className="timeline-late">
              {signs.orderLate} {t('timeline.daysLate', { count: daysLate })}
            </span>
          )}
          {outlook.join(' · ')}
        </div>
      </div>
      <Space.Compact>
        {step(-1)}
        {step(1)}
      </Space.Compact>
      <ActionButtons
        actions={[{ label: t('timeline.details'), run: () => show(<PlanDrawer id={id} />) }, ...editsOf(plan)]}
      />
      <Button
        type="text"
        icon={<CloseOutlined aria-hidden />}
        aria-label={t('timeline.unchoose')}
        onClick={() => choose(null)}
      />
    </div>
  );
}

/** The chosen plan with what can be done to it, or else the legend. */
export const Footer = memo(function Footer({ board }: Props) {
  const id = useMarks(({ chosen }) => chosen?.id);
  return (
    <div className="timeline-footer">
      {id ? <Chosen id={id} board={board} /> : <Legend withTools={lacksTools(board)} />}
    </div>
  );
});
