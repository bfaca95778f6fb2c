import { Button, Empty, Progress } from 'antd';
import type { ComponentType } from 'react';
import { percent } from '@shared/core/percent';
import { productionPlans, type ProductionPlanRow } from '@shared/production/plans';
import { minute } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { Added } from '@renderer/kit/record/Added';
import { NameIn } from '@renderer/kit/RecordLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { FirstPieceState } from '../checks/FirstPieceState';
import { OrderFiles } from '../part-files/OrderFiles';
import { madeOf, orderCell, planCells, PlanState } from '../plans/cells';
import { usePlanActions } from '../plans/plan-actions';
import { ReportDialog } from '../plans/ReportDialog';
import { shortSpan } from '../plans/wall-time';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** Above the plans that an operator reports on. */
    aboveOwnPlans: ComponentType<object>;
  }
}

function PlanCard({ plan }: { plan: ProductionPlanRow }) {
  const t = useT();
  const { show } = usePage();
  const { id, orderId, partName, operation, quantity, state } = plan;
  const made = madeOf(plan, t);
  return (
    <li className="panel plan-card" aria-label={`${partName} · ${operation}`}>
      <div className="panel-head">
        <h2>{`${partName} · ${operation}`}</h2>
        <span>
          <PlanState plan={plan} />
        </span>
      </div>
      <div>
        {orderCell(plan)}
        {' · '}
        <NameIn row={plan} field="machineName" />
      </div>
      <div className="muted">
        {shortSpan(plan)}
        {plan.operatorId === null && ` · ${t('productionPlan.unassigned')}`}
      </div>
      <OrderFiles orderId={orderId} stepId={plan.stepId} />
      <Progress percent={percent(plan.made, quantity)} showInfo={false} aria-label={made} />
      {plan.firstPiece && <FirstPieceState plan={plan} machineId={plan.machineId} />}
      <div className="plan-card-foot">
        <strong>{made}</strong>
        <Button
          size="large"
          type={state === 'upcoming' ? 'default' : 'primary'}
          onClick={() => show(<ReportDialog orderId={orderId} planId={id} />)}
        >
          {t('action.report')}
        </Button>
      </div>
    </li>
  );
}

/** The user's own plans and their workshop's open ones, and for whoever reports for others, everyone's. */
export function ToReport() {
  const t = useT();
  const can = useCan();
  const actionsOf = usePlanActions();
  const forOthers = can('production:output:onBehalf') && can(productionPlans.list);
  const mine = useRead(productionPlans.mine, {}, { poll: minute, quiet: true, enabled: !forOthers });
  if (forOthers)
    return (
      <ListPage
        source={productionPlans.list}
        fixed={{ toReport: true }}
        firstSort={{ orderByColumn: 'startAt', isAsc: 'asc' }}
        cells={planCells}
        rowActions={(plan) => actionsOf(plan).slice(0, 1)}
        note={t('output.forOthers')}
        emptyHint={t('output.noneUnderway')}
      />
    );
  return (
    <>
      <Added to="aboveOwnPlans" props={{}} />
      <Loaded query={mine}>
        {(plans) =>
          plans.length > 0 ? (
            <ul className="plan-cards">
              {plans.map((plan) => (
                <PlanCard key={plan.id} plan={plan} />
              ))}
            </ul>
          ) : (
            <Panel>
              <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('output.noneMine')} />
            </Panel>
          )
        }
      </Loaded>
    </>
  );
}
