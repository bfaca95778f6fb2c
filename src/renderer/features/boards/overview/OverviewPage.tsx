import { overview } from '@shared/boards/overview';
import type { Received } from '@shared/core/api/route';
import { productionOrders } from '@shared/production/orders';
import { reminderCategories } from '@shared/production/reminders';
import { reporting } from '@shared/production/reporting';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { pagePermission } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { ToReport } from '@renderer/features/production/output/ToReport';
import { Checklist, type StepPage } from '../dashboard/Checklist';
import { Headlines } from './Headlines';
import { CribSummary, Machines, PressingOrders } from './NowPanels';
import { Trends } from './Trends';
import '../dashboard/dashboard.css';
import './overview.css';

type Steps = Received<typeof overview.steps>;

const stepPages: Record<keyof Steps, StepPage> = {
  part: ['parts', 'production:part:add'],
  machine: ['machines', 'cutter:machine:add'],
  workOrder: ['partRequests', 'workorder:workorder:add'],
  plan: ['board', 'production:plan:add'],
};

function FirstSteps({ steps }: { steps: Steps }) {
  const t = useT();
  const can = useCan();
  if (!Object.values(stepPages).some(([, permission]) => can(permission)))
    return (
      <Panel>
        <p className="muted overview-note">{t('overview.notBegun')}</p>
      </Panel>
    );
  // Both accepting and planning can be done from the board.
  const pages: typeof stepPages = can(pagePermission('board'))
    ? stepPages
    : { ...stepPages, plan: ['productionOrders', 'production:plan:add'] };
  return (
    <Checklist
      title={t('overview.firstSteps')}
      pages={pages}
      done={steps}
      labelOf={(step) => t(`overview.step.${step}`)}
    />
  );
}

function Figures() {
  const t = useT();
  const can = useCan();
  const reportsOwn = can(reporting.report) && !can('production:output:onBehalf');
  return (
    <>
      {reportsOwn && (
        <section className="overview-own">
          <h2>{t('overview.ownPlans')}</h2>
          <ToReport />
        </section>
      )}
      <Headlines />
      {![reporting.report, overview.output, overview.machines, ...reminderCategories].some(can) && (
        <Panel>
          <p className="muted overview-note">{t('overview.noFigures')}</p>
        </Panel>
      )}
      <div className="overview-body">
        <Trends />
        <div className="dashboard overview-now">
          {can(productionOrders.list) && <PressingOrders />}
          {can(overview.machines) && <Machines />}
          <CribSummary />
        </div>
      </div>
    </>
  );
}

export default function OverviewPage() {
  return (
    <Loaded query={useRead(overview.steps, {})}>
      {(steps) =>
        steps.plan ? (
          <Figures />
        ) : (
          <>
            {steps.workOrder && <Headlines />}
            <FirstSteps steps={steps} />
            <div className="dashboard overview-alone">
              <CribSummary />
            </div>
          </>
        )
      }
    </Loaded>
  );
}
