// What production adds to a machine's page.
import { Flex } from 'antd';
import type { ReactNode } from 'react';
import { minute } from '@shared/core/time';
import { loadDays, productionPlans, type ProductionPlanRow } from '@shared/production/plans';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { formatNumber } from '@renderer/kit/format';
import { useTotal } from '@renderer/kit/list/use-list';
import { Panel } from '@renderer/kit/Panel';
import { KeyFigure } from '@renderer/kit/record/KeyFigures';
import { NameIn } from '@renderer/kit/RecordLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { UseFigures, UseSections } from '../oee/of-machine';
import { madeOf, PlanState } from '../plans/cells';
import { useJobListAction } from '../plans/JobList';
import { shortSpan } from '../plans/wall-time';
import { Jobs } from './Jobs';
import { OutputFigures, RecentOutput } from './Output';
import './work.css';

type Props = { id: number };

/** Undefined in a factory that plans nothing, and for whoever sees only some of the machine's plans. */
function useWork(id: number) {
  const { data } = useRead(productionPlans.ofMachine, { id }, { quiet: true, poll: minute });
  return useTotal(productionPlans.list) ? (data?.work ?? undefined) : undefined;
}

function Load({ id }: Props) {
  const t = useT();
  const work = useWork(id);
  if (!work) return null;
  const { plannedHours, workingHours, overdue } = work;
  const hours = { planned: formatNumber(plannedHours), working: formatNumber(workingHours) };
  return (
    <KeyFigure
      label={t('productionPlan.work.load', { days: loadDays })}
      value={workingHours > 0 ? `${Math.round((100 * plannedHours) / workingHours)}%` : '-'}
      hint={t(overdue > 0 ? 'productionPlan.work.hoursAndOverdue' : 'productionPlan.work.hours', { ...hours, overdue })}
      alert={plannedHours > workingHours}
      link={{ to: 'plans', filters: { view: 'list', machineId: id, unfinished: true } }}
    />
  );
}

export const MachineFigures = ({ id }: Props) => (
  <>
    {useCan()(productionPlans.ofMachine) && <Load id={id} />}
    <UseFigures id={id} />
    <OutputFigures of={{ machineId: id }} />
  </>
);

interface JobProps {
  when: 'now' | 'started' | 'next';
  plan: ProductionPlanRow | null;
  /** Why it has none. */
  none: 'now' | 'next' | 'down' | 'off';
  button?: ReactNode;
}

function Job({ when, plan, none, button }: JobProps) {
  const t = useT();
  const isUsual = plan?.state === 'planned' || plan?.state === 'upcoming';
  return (
    <Panel
      title={t(`productionPlan.work.${when}`)}
      extra={
        <Flex gap={8} align="center">
          {plan && !isUsual && <PlanState plan={plan} />}
          {button}
        </Flex>
      }
    >
      {plan ? (
        <div className="machine-job">
          <strong>{`${plan.partName} · ${plan.operation}`}</strong>
          <span>
            <NameIn row={plan} field="orderCode" />
            {plan.operatorName && ' · '}
            <NameIn row={plan} field="operatorName" />
            {` · ${madeOf(plan, t)}`}
          </span>
          <span className="muted">{`${shortSpan(plan)} · ${t('productionPlan.due', { date: plan.dueDate })}`}</span>
        </div>
      ) : (
        <p className="record-empty muted">{t(`productionPlan.work.none.${none}`)}</p>
      )}
    </Panel>
  );
}

/** The list is for when the two panels do not tell it all. */
function Plans({ id }: Props) {
  const work = useWork(id);
  const unfinished = useTotal(productionPlans.list, { machineId: id, unfinished: true }) ?? 0;
  const printJobs = useJobListAction();
  const button = unfinished > 0 && <ActionButtons actions={[printJobs([id])]} />;
  return (
    <>
      {work && (
        <Job
          when={work.isStarted ? 'started' : 'now'}
          plan={work.current}
          none={work.isDown ? 'down' : work.isOff ? 'off' : 'now'}
        />
      )}
      {work && <Job when="next" none="next" plan={work.next} button={button} />}
      {unfinished > [work?.current, work?.next].filter(Boolean).length && <Jobs of={{ machineId: id }} />}
    </>
  );
}

export const MachineSections = ({ id }: Props) => (
  <>
    {useCan()(productionPlans.ofMachine) && <Plans id={id} />}
    <UseSections id={id} />
    <RecentOutput of={{ machineId: id }} />
  </>
);
