import { ProfileOutlined } from '@ant-design/icons';
import { useNavigate } from 'react-router-dom';
import { jobGroups, jobs, misfirePolicies, mostRuns, overlapRules } from '@shared/system/jobs';
import { command } from '@renderer/kit/actions/action';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { useBackend } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { CronInput } from './CronInput';
import { TaskInput } from './TaskInput';

const logPath = '/job/log';
const initial = { jobGroup: 'DEFAULT', misfirePolicy: '2', concurrent: '1' } as const;

const fieldsFor =
  (listsTasks: boolean): ResourceFields<typeof jobs> =>
  (t) =>
  (field, { jobId, misfirePolicy }) => [
    field.text('jobName', { hint: jobId ? undefined : t('job.startsPaused') }),
    field.choice('jobGroup', jobGroups),
    listsTasks
      ? field.custom('invokeTarget', <TaskInput />, { wide: true })
      : field.text('invokeTarget', { wide: true }),
    field.custom('cronExpression', <CronInput />, { wide: true }),
    field.choice('misfirePolicy', misfirePolicies, {
      wide: true,
      only: misfirePolicy === '0' ? undefined : ['2', '1', '3'],
      hint: t('job.misfireHint', { most: mostRuns }),
    }),
    field.choice('concurrent', overlapRules, { wide: true }),
    field.note('remark'),
  ];

export default function JobsPage() {
  const t = useT();
  const backend = useBackend();
  const navigate = useNavigate();
  return (
    <ResourcePage
      resource={jobs}
      fields={fieldsFor(backend.has(jobs.tasks))}
      initial={initial}
      nameOf={(job) => job.jobName}
      // A query that names no filter clears the one that an earlier visit left.
      actions={[{ label: t('jobLog.title'), icon: <ProfileOutlined />, run: () => void navigate(`${logPath}?all`) }]}
      cells={{
        status: ({ jobId, jobName, status }) => (
          <SwitchCell
            label={jobName}
            value={status}
            route={jobs.changeStatus}
            input={(next) => ({ jobId, status: next })}
            confirm={(turningOn) => (turningOn ? undefined : t('job.pauseQuestion', { name: jobName }))}
          />
        ),
      }}
      rowActions={({ jobId, jobName, jobGroup }) => [
        command(
          t('job.runNow'),
          jobs.run,
          { jobId, jobGroup },
          { confirm: t('job.runQuestion', { name: jobName }), success: t('job.started') },
        ),
        { label: t('job.log'), run: () => void navigate(`${logPath}?jobName=${encodeURIComponent(jobName)}`) },
      ]}
    />
  );
}
