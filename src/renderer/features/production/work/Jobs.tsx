import { productionPlans, type ProductionPlanRow } from '@shared/production/plans';
import { RecordList } from '@renderer/kit/record/RecordList';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { planCells, PlanState } from '../plans/cells';
import { usePlanActions } from '../plans/plan-actions';
import type { Worker } from './Output';

/** Beside a machine's or a person's name, "running" would read as a fact about them. It is only what was planned. */
function JobState({ plan }: { plan: ProductionPlanRow }) {
  const t = useT();
  if (plan.state !== 'running') return <PlanState plan={plan} />;
  return <ColourTag colour="blue">{t('productionPlan.work.now')}</ColourTag>;
}

/** A person's or a machine's unfinished plans, the earliest first. */
export function Jobs({ of }: { of: Worker }) {
  const t = useT();
  const actionsOf = usePlanActions();
  const other = 'machineId' in of ? 'operatorName' : 'machineName';
  return (
    <RecordList
      wide
      title={t('productionPlan.work.title')}
      source={productionPlans.list}
      filters={{ ...of, unfinished: true }}
      sort={{ orderByColumn: 'startAt', isAsc: 'asc' }}
      all={{ to: 'plans', filters: { view: 'list' } }}
      columns={['orderCode', 'partName', 'operation', other, 'state', 'startAt', 'endAt', 'quantity']}
      cells={{ ...planCells, state: (plan) => <JobState plan={plan} /> }}
      rowActions={(plan) => actionsOf(plan).slice(0, 1)}
    />
  );
}
