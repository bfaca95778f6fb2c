import { Select } from 'antd';
import { useState } from 'react';
import { maxPageSize } from '@shared/core/api/list';
import { machines } from '@shared/plant/machines';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { LabelsDialog } from '@renderer/kit/print/LabelsDialog';
import { useT } from '@renderer/state/i18n';

/** The labels of every machine in use, or of some. */
export function MachineLabels() {
  const t = useT();
  const query = useRead(machines.list, { pageSize: maxPageSize });
  const [ids, setIds] = useState<number[]>([]);
  const inUse = (query.data?.rows ?? []).filter(({ enabled }) => enabled);
  const labels = inUse
    .filter(({ id }) => ids.length === 0 || ids.includes(id))
    .map(({ code, name, model }) => ({ code, heading: code, details: [name, model] }));
  const controls = (
    <Loaded query={query}>
      {() => (
        <>
          <Select
            mode="multiple"
            allowClear
            showSearch={{ optionFilterProp: 'label' }}
            aria-label={t('machine.title')}
            placeholder={t('machine.allLabels')}
            options={inUse.map(({ id, code, name }) => ({ value: id, label: `${code} ${name}` }))}
            value={ids}
            onChange={setIds}
          />
          <div>{t('machine.labelHint')}</div>
        </>
      )}
    </Loaded>
  );
  return <LabelsDialog title={t('machine.labels')} labels={labels} controls={controls} />;
}
