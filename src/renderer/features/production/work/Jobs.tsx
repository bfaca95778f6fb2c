import { productionPlans } from '@shared/production/plans';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useT } from '@renderer/state/i18n';
import { planCells, PlanState } from '../plans/cells';
import { usePlanActions } from '../plans/plan-actions';
import type { Worker } from './Output';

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
      cells={{ ...planCells, state: (plan) => <PlanState plan={plan} /> }}
      rowActions={(plan) => actionsOf(plan).slice(0, 1)}
    />
  );
}
