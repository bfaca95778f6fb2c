import { PrinterOutlined } from '@ant-design/icons';
import type { ComponentType } from 'react';
import { useParams } from 'react-router-dom';
import { enabledStatuses } from '@shared/core/api/choices';
import type { Received } from '@shared/core/api/route';
import { machineHeading, machines } from '@shared/plant/machines';
import { useRead } from '@renderer/api/queries';
import { editAction } from '@renderer/kit/actions/action';
import { ResourceForm } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { LabelsDialog } from '@renderer/kit/print/LabelsDialog';
import { Added } from '@renderer/kit/record/Added';
import { Facts } from '@renderer/kit/record/Facts';
import { KeyFigures } from '@renderer/kit/record/KeyFigures';
import { RecordHeading, RecordPage, RecordSections } from '@renderer/kit/record/RecordPage';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { machineFields } from './machine-fields';

declare module '@renderer/kit/module' {
  interface Extensions {
    machineFigures: ComponentType<{ id: number }>;
    machineSections: ComponentType<{ id: number }>;
  }
}

function Heading({ machine: { code, name, enabled, listed } }: { machine: Received<typeof machineHeading> }) {
  const t = useT();
  const { show } = usePage();
  const actions = listed && [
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
      status={!enabled && <StatusTag choices={enabledStatuses} value="1" />}
      actions={actions ?? []}
    >
      <Facts
        facts={[
          [t('field.orgName'), listed?.orgName],
          [t('machine.field.model'), listed?.model],
        ]}
        note={listed?.note}
      />
    </RecordHeading>
  );
}

export default function MachinePage() {
  const t = useT();
  const id = Number(useParams().id);
  return (
    <RecordPage query={useRead(machineHeading, { id }, { quiet: true })} tabName={({ name }) => name} list="machines">
      {(machine) => (
        <>
          <Heading machine={machine} />
          <KeyFigures>
            <Added to="machineFigures" props={{ id }} />
          </KeyFigures>
          <RecordSections>
            <Added to="machineSections" props={{ id }} />
          </RecordSections>
          <p className="panel record-blank muted">{t('machine.nothingYet')}</p>
        </>
      )}
    </RecordPage>
  );
}
