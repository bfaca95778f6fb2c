import { overview } from '@shared/boards/overview';
import { productionOrders } from '@shared/production/orders';
import { reminderCategories } from '@shared/production/reminders';
import { reporting } from '@shared/production/reporting';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink, pagePermission } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { FaultOffers } from '@renderer/features/plant/states/FaultOffers';
import { OpenCalls } from '@renderer/features/production/calls/OpenCalls';
import { ToReport } from '@renderer/features/production/output/ToReport';
import { FirstSteps } from '../first-steps/FirstSteps';
import { Headlines } from './Headlines';
import { CribSummary, Machines, PressingOrders } from './NowPanels';
import { Trends } from './Trends';
import '../dashboard/dashboard.css';
import './overview.css';

/** In place of production's figures, until something is planned. */
function NotBegun({ hasWorkOrder }: { hasWorkOrder: boolean }) {
  const t = useT();
  const can = useCan();
  const [page, permission] = hasWorkOrder
    ? (['board', 'production:plan:add'] as const)
    : (['partRequests', 'workorder:workorder:add'] as const);
  return (
    <Panel>
      <p className="muted overview-note">
        {t('overview.notBegun')}{' '}
        {can(permission) && can(pagePermission(page)) && (
          <PageLink to={page}>{t(hasWorkOrder ? 'menu.board' : 'productionWorkOrder.title')}</PageLink>
        )}
      </p>
    </Panel>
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
      {({ plan, workOrder }) => (
        <>
          <OpenCalls />
          <FaultOffers />
          <FirstSteps otherwise={!plan && <NotBegun hasWorkOrder={workOrder} />} />
          {plan ? (
            <Figures />
          ) : (
            <>
              {workOrder && <Headlines />}
              <div className="dashboard overview-alone">
                <CribSummary />
              </div>
            </>
          )}
        </>
      )}
    </Loaded>
  );
}
