import { LeftOutlined, RightOutlined, SearchOutlined } from '@ant-design/icons';
import { App, Button, Segmented, Select, Space } from 'antd';
import { memo } from 'react';
import { productionLookups } from '@shared/production/lookups';
import { productionPlans } from '@shared/production/plans';
import type { BoardMachine } from '@shared/production/timeline';
import { call } from '@renderer/api/call';
import { usePermitted } from '@renderer/kit/actions/action';
import { byWords } from '@renderer/kit/inputs/ChoiceSelect';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { SaveViewButton } from '@renderer/kit/saved-views/SaveViewButton';
import { useT } from '@renderer/state/i18n';
import { useJobListAction } from '../plans/JobList';
import { seek } from './marks';
import { zoomNames, zooms, type View, type Zoom } from './use-view';

/** By workshop or group. A factory with one workshop and no groups has nothing to choose. */
function MachineFilter({ view, machines }: { view: View; machines: readonly BoardMachine[] }) {
  const t = useT();
  const choicesOf = (kind: 'org' | 'group') => {
    const names = new Map(machines.map((machine) => [machine[`${kind}Id`], machine[`${kind}Name`]]));
    const options = [...names].flatMap(([id, label]) => (id === null ? [] : { value: `${kind}Id ${id}`, label }));
    return names.size > 1 ? { label: t(`timeline.by.${kind}`), options } : [];
  };
  const options = (['org', 'group'] as const).flatMap(choicesOf);
  const value = view.orgId ? `orgId ${view.orgId}` : view.groupId && `groupId ${view.groupId}`;
  if (options.length === 0 && !value) return null;
  function filter(next: string | undefined) {
    const [name, id] = next?.split(' ') ?? [];
    view.change({ orgId: null, groupId: null, ...(name && { [name]: id }) });
  }
  return (
    <Select
      allowClear
      className="timeline-filter"
      aria-label={t('timeline.filter')}
      placeholder={t('timeline.allMachines')}
      showSearch={byWords}
      popupMatchSelectWidth={false}
      options={options}
      value={value || undefined}
      onChange={filter}
    />
  );
}

function OrderFinder() {
  const t = useT();
  const { message } = App.useApp();
  async function find(orderId: number) {
    const query = { orderId, orderByColumn: 'startAt', isAsc: 'asc', pageSize: 100 } as const;
    const plans = await call(productionPlans.list, query).catch(() => undefined);
    // A failure has been shown.
    if (!plans) return;
    const plan = plans.rows.find(({ unfinished }) => unfinished) ?? plans.rows.at(-1);
    if (plan) seek(plan);
    else message.info(t('timeline.orderHasNone'));
  }
  return (
    <Picker
      from={productionLookups.orders}
      aria-label={t('timeline.find')}
      placeholder={t('timeline.find')}
      prefix={<SearchOutlined aria-hidden />}
      style={{ width: 190 }}
      value={null}
      onChange={(id) => void (id && find(Number(id)))}
    />
  );
}

interface Props {
  view: View;
  machines?: readonly BoardMachine[];
}

export const Toolbar = memo(function Toolbar({ view, machines = [] }: Props) {
  const t = useT();
  const printed = machines.filter((machine) => machine.own && view.passes(machine)).map(({ id }) => id);
  const [print] = usePermitted([useJobListAction()(printed)]);
  const turn = (step: 1 | -1) => view.goOn(step * zooms[view.zoom].days);
  return (
    <div className="timeline-toolbar">
      <Segmented<Zoom>
        aria-label={t('productionPlan.zoom')}
        value={view.zoom}
        onChange={(zoom) => view.change({ zoom })}
        options={zoomNames.map((value) => ({ value, label: t(`timeline.zoom.${value}`) }))}
      />
      <Space.Compact>
        <Button aria-label={t('productionPlan.earlier')} icon={<LeftOutlined />} onClick={() => turn(-1)} />
        <Button onClick={() => view.startOn(null)}>{t('kit.range.today')}</Button>
        <Button aria-label={t('productionPlan.later')} icon={<RightOutlined />} onClick={() => turn(1)} />
      </Space.Compact>
      <div className="timeline-day">
        <DateInput aria-label={t('productionPlan.field.firstDay')} value={view.firstDay} onChange={view.startOn} />
      </div>
      <MachineFilter view={view} machines={machines} />
      <OrderFinder />
      <span />
      {print && (
        <Button
          icon={<span aria-hidden>{print.icon}</span>}
          title={print.label}
          aria-label={print.label}
          disabled={print.disabled}
          onClick={print.run}
        />
      )}
      <SaveViewButton />
    </div>
  );
});
