import { Empty, Flex } from 'antd';
import { date } from '@shared/core/api/values';
import { minute } from '@shared/core/time';
import { machineGroupOptions } from '@shared/plant/machine-groups';
import { machineOptions } from '@shared/plant/machines';
import { dayStrips, machineTimes } from '@shared/production/oee';
import { useRead } from '@renderer/api/queries';
import { idIn, useAddress } from '@renderer/kit/address';
import { Picker } from '@renderer/kit/inputs/Picker';
import { ExportButton } from '@renderer/kit/list/ExportButton';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { DayStepper } from './DayStepper';
import { Strips } from './Strips';

const pickers = [
  ['machineId', machineOptions, 'machineName'],
  ['groupId', machineGroupOptions, 'groupName'],
] as const;

export default function DaysPage() {
  const t = useT();
  const { params, change } = useAddress();
  const chosen = { machineId: idIn(params, 'machineId'), groupId: idIn(params, 'groupId') };
  const asked = date.safeParse(params.get('day')).data;
  const query = useRead(dayStrips, { ...chosen, day: asked }, { keepPrevious: true, poll: minute });
  return (
    <Panel>
      <Loaded query={query}>
        {(strips) => (
          <>
            <Flex gap={8} wrap>
              <DayStepper day={asked ?? strips.day} today={strips.today} onChange={(day) => change({ day })} />
              {pickers.map(([field, from, label]) => (
                <div key={field} className="strip-filter">
                  <Picker
                    from={from}
                    allowClear
                    aria-label={t.field('oee', label)}
                    placeholder={t.field('oee', label)}
                    value={chosen[field]}
                    onChange={(id) => change({ [field]: id as number | undefined })}
                  />
                </div>
              ))}
              <Flex flex={1} justify="end">
                <ExportButton
                  route={machineTimes.export}
                  selection={{ ...chosen, beginTime: strips.day, endTime: strips.day }}
                />
              </Flex>
            </Flex>
            {strips.machines.length > 0 ? (
              <Strips strips={strips} />
            ) : (
              <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('kit.noMatch')} />
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
