import { PrinterOutlined } from '@ant-design/icons';
import { productionOrderStatus, productionOrderStatuses } from '@shared/production/flow';
import { productionOrders, type ProductionOrderDetails } from '@shared/production/orders';
import { useRead } from '@renderer/api/queries';
import type { Action } from '@renderer/kit/actions/action';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { SheetHeading } from '@renderer/kit/print/SheetHeading';
import { Facts } from '@renderer/kit/record/Facts';
import { useT } from '@renderer/state/i18n';
import { shortTime } from '../plans/wall-time';
import { demandFacts } from './demand';

function Work({ steps }: Pick<ProductionOrderDetails, 'steps'>) {
  const t = useT();
  const several = steps.length > 1;
  return (
    <table>
      <thead>
        <tr>
          {several && <th>{t('productionOrder.sheet.operation')}</th>}
          <th>{t('field.machineName')}</th>
          <th>{t('productionOrder.sheet.operator')}</th>
          <th>{t('productionOrder.sheet.when')}</th>
          <th>{t('field.quantity')}</th>
          <th className="by-hand">{t('productionOrder.sheet.good')}</th>
          <th className="by-hand">{t('productionOrder.sheet.scrap')}</th>
          <th className="by-hand">{t('productionOrder.sheet.signed')}</th>
        </tr>
      </thead>
      <tbody>
        {steps.flatMap(({ id, sequence, name, plans, supplierName, leadDays }) =>
          (plans.length > 0 ? plans : [undefined]).map((plan, index) => (
            <tr key={`${id}/${plan?.id}`}>
              {several && index === 0 && <td rowSpan={Math.max(plans.length, 1)}>{`${sequence}. ${name}`}</td>}
              <td>{supplierName ?? plan?.machineName}</td>
              <td>{plan?.operatorName}</td>
              <td>
                {supplierName && t('outsource.lead', { days: leadDays })}
                {plan && (
                  <>
                    <div>{shortTime(plan.startAt)}</div>
                    <div>{shortTime(plan.endAt)}</div>
                  </>
                )}
              </td>
              <td>{plan && formatNumber(plan.quantity)}</td>
              <td />
              <td />
              <td />
            </tr>
          )),
        )}
      </tbody>
    </table>
  );
}

const lotHeadings = ['lot', 'accepted', 'rework', 'scrap', 'inspector', 'stocked', 'storekeeper'] as const;
const blankLots = [1, 2, 3];

function Lots() {
  const t = useT();
  return (
    <table>
      <thead>
        <tr>
          {lotHeadings.map((name) => (
            <th key={name}>{t(`productionOrder.sheet.${name}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {blankLots.map((line) => (
          <tr key={line}>
            {lotHeadings.map((name) => (
              <td key={name} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The sheet that goes with the pieces. What happens to them is filled in by hand. */
function Traveller({ id }: { id: number }) {
  const t = useT();
  const query = useRead(productionOrders.get, { id });
  const title = t('productionOrder.traveller');
  return (
    <PrintDialog title={title}>
      <Loaded query={query}>
        {(order) => {
          const stopped =
            order.status > productionOrderStatus.underway && t(productionOrderStatuses.label(`${order.status}`));
          return (
            <article className="traveller">
              <SheetHeading code={order.code} label={t('productionOrder.sheet.qrCode')}>
                <h2>{[title, order.code, stopped].filter(Boolean).join(' · ')}</h2>
                <Facts facts={demandFacts(order, t)} note={order.note} />
              </SheetHeading>
              <Work steps={order.steps} />
              <Lots />
            </article>
          );
        }}
      </Loaded>
    </PrintDialog>
  );
}

export function useTravellerAction() {
  const t = useT();
  const { show } = usePage();
  return (id: number): Action => ({
    label: t('productionOrder.traveller'),
    icon: <PrinterOutlined />,
    permission: 'production:order:print',
    run: () => show(<Traveller id={id} />),
  });
}
