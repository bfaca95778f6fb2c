import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests, type PartRequestRow } from '@shared/production/part-requests';
import { useBulk } from '@renderer/kit/actions/bulk';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { usePartRequestActions } from './part-request-actions';
import { partRequestCells } from './part-request-cells';

export default function WaitingPage() {
  const t = useT();
  const actionsOf = usePartRequestActions();
  const bulk = useBulk();

  const naming = {
    name: ({ code, partName, quantity }: PartRequestRow) => `${code} · ${partName} × ${quantity}`,
    about: ({ customer, dueDate: date }: PartRequestRow) =>
      [customer, t('productionPlan.due', { date })].filter(Boolean).join(' · '),
  };

  return (
    <ListPage
      source={partRequests.waiting}
      exportRoute={partRequests.exportWaiting}
      cells={partRequestCells}
      rowActions={(request) => actionsOf(request, ['accept', 'sendBack'])}
      bulkActions={(ticked) => [
        bulk(ticked, {
          ...naming,
          label: t('production.verb.accept'),
          route: partRequestActions.accept,
          input: ({ id, version }) => ({ id, version }),
          primary: true,
        }),
        bulk(ticked, {
          ...naming,
          label: t('production.verb.sendBack'),
          route: partRequestActions.sendBack,
          lead: t('productionWorkOrder.sendBackLead'),
          input: ({ id, version }) => ({ id, version }),
          fields: (field) => [field.text('reason')],
        }),
      ]}
      emptyHint={t('productionWorkOrder.noneWaiting')}
    />
  );
}
