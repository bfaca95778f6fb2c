// What the calendar's pages offer for a machine that is down.
import { schedule } from '@shared/production/schedule';
import type { Extensions } from '@renderer/kit/module';
import { SchedulePreview } from './SchedulePreview';

export const downtimePreview: Extensions['downtimePreview'] = {
  route: schedule.preview,
  Preview: ({ downtime: { machineId, ...downtime }, onAccepted }) => (
    <SchedulePreview scenario={{ breakdown: { machineId, downtime } }} onAccepted={onAccepted} />
  ),
  Refit: ({ machineId }) => <SchedulePreview scenario={{ breakdown: { machineId } }} />,
};
