import { PrinterOutlined } from '@ant-design/icons';
import { Alert } from 'antd';
import type { ComponentType } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { enabledStatuses } from '@shared/core/api/choices';
import type { Received } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { workCalendar } from '@shared/plant/calendar';
import { downtimes } from '@shared/plant/downtime';
import { machineHeading, machines } from '@shared/plant/machines';
import { useRead } from '@renderer/api/queries';
import { editAction } from '@renderer/kit/actions/action';
import { ResourceForm } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { addressOf } from '@renderer/kit/PageLink';
import { LabelsDialog } from '@renderer/kit/print/LabelsDialog';
import { Added } from '@renderer/kit/record/Added';
import { Facts } from '@renderer/kit/record/Facts';
import { KeyFigures } from '@renderer/kit/record/KeyFigures';
import { RecordList } from '@renderer/kit/record/RecordList';
import { RecordHeading, RecordPage, RecordSections } from '@renderer/kit/record/RecordPage';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { useDowntimeActions } from './downtime/downtime-actions';
import { machineFields } from './machine-fields';
import { FaultOffers } from './states/FaultOffers';
import { PresentState, RecentStates } from './states/of-machine';

declare module '@renderer/kit/module' {
  interface Extensions {
    machineFigures: ComponentType<{ id: number }>;
    machineSections: ComponentType<{ id: number }>;
  }
}

function Heading({ machine: { id, code, name, enabled, down, listed } }: { machine: Received<typeof machineHeading> }) {
  const t = useT();
  const { show } = usePage();
  const navigate = useNavigate();
  const { report, back } = useDowntimeActions();
  const actions = listed && [
    down && { ...back(down.id, name), primary: true },
    enabled && report(id),
    {
      label: t('calendar.title'),
      permission: workCalendar.month,
      run: () => void navigate(addressOf('calendar', { machineId: id })),
    },
    editAction(t, machines.edit, () =>
      show(<ResourceForm editing resource={machines} fields={machineFields} initial={listed} />),
    ),
    {
      label: t('machine.label'),
      icon: <PrinterOutlined />,
      run: () =>
        show(
          <LabelsDialog
            title={t('machine.label')}
            labels={[{ code, heading: code, details: [name, listed.model] }]}
            controls={<div>{t('machine.labelHint')}</div>}
          />,
        ),
    },
  ];
  return (
    <RecordHeading
      name={name}
      code={code}
      status={
        <>
          {!enabled && <StatusTag choices={enabledStatuses} value="1" />}
          {down && <ColourTag colour="red">{t('downtime.tag')}</ColourTag>}
          <PresentState machineId={id} />
        </>
      }
      actions={actions ?? []}
    >
      {down && (
        <Alert
          type="error"
          showIcon
          title={t('downtime.since', {
            reason: down.reason,
            from: down.startAt.slice(5, 16),
            until: down.endAt.slice(5, 16),
          })}
        />
      )}
      <FaultOffers machineId={id} />
      <Facts
        facts={[
          [t('field.orgName'), listed?.orgName],
          [t('machine.field.model'), listed?.model],
          [t('machine.field.groupName'), listed?.groupName],
        ]}
        note={listed?.note}
      />
    </RecordHeading>
  );
}

export default function MachinePage() {
  const t = useT();
  const id = Number(useParams().id);
  const { ofRow } = useDowntimeActions();
  return (
    <RecordPage
      query={useRead(machineHeading, { id }, { quiet: true, poll: minute })}
      tabName={({ name }) => name}
      list="machines"
    >
      {(machine) => (
        <>
          <Heading machine={machine} />
          <KeyFigures>
            <Added to="machineFigures" props={{ id }} />
          </KeyFigures>
          <RecordSections>
            <Added to="machineSections" props={{ id }} />
            <RecentStates machineId={id} />
            <RecordList
              wide
              title={t('downtime.title')}
              source={downtimes.list}
              filters={{ machineId: id }}
              all={{ to: 'downtime' }}
              columns={['status', 'kind', 'reason', 'startAt', 'endAt', 'hours']}
              rowActions={ofRow}
            />
          </RecordSections>
          <p className="panel record-blank muted">{t('machine.nothingYet')}</p>
        </>
      )}
    </RecordPage>
  );
}
