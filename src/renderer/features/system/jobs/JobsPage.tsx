import { DownOutlined, ProfileOutlined } from '@ant-design/icons';
import { Button, Dropdown, Flex, Form, Input, InputNumber, Select, Space, type InputProps } from 'antd';
import { useEffect, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { formatTime } from '@shared/core/time';
import { nextFirings, readCron } from '@shared/system/cron';
import { jobGroups, jobs, misfirePolicies, mostRuns, overlapRules, writeTarget } from '@shared/system/jobs';
import { useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { useAccount } from '@renderer/state/account';
import { useBackend } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import './cron-input.css';

interface TaskInputProps {
  id?: string;
  value?: string | null;
  onChange?: (target: string) => void;
}

/** A job's target, as one of the server's tasks and its age in days. */
function TaskInput({ value, onChange, ...select }: TaskInputProps) {
  const t = useT();
  const { data: tasks = [], isPending } = useRead(jobs.tasks, {});
  // Looser than the server's reading, so that a wrong age stays as it was typed.
  const [name, age] = (value ?? '').split(/[()]/);
  const chosen = tasks.find((task) => task.name === name);

  const choose = (next: string) => onChange?.(writeTarget(next, tasks.find((task) => task.name === next)?.days));

  return (
    <Flex vertical gap={6}>
      <Select
        {...select}
        loading={isPending}
        value={chosen?.name}
        options={tasks.map((task) => ({ value: task.name, label: task.title }))}
        onChange={choose}
      />
      {chosen && <span className="muted">{chosen.description}</span>}
      {chosen && chosen.days !== null && (
        <InputNumber
          aria-label={t('job.daysToKeep')}
          prefix={<span className="muted">{t('job.daysToKeep')}</span>}
          style={{ width: 220 }}
          value={age ? Number(age) : null}
          onChange={(days) => onChange?.(writeTarget(chosen.name, days))}
        />
      )}
    </Flex>
  );
}

const presets = [
  ['tenMinutes', '0 0/10 * * * ?'],
  ['hourly', '0 0 * * * ?'],
  ['nightly', '0 0 2 * * ?'],
  ['workdays', '0 0 8 ? * MON-FRI'],
  ['weekly', '0 0 3 ? * SUN'],
  ['monthStart', '0 0 1 1 * ?'],
  ['monthEnd', '0 0 23 L * ?'],
] as const;

function NextRuns({ expression }: { expression: string }) {
  const t = useT();
  const { timeZone } = useAccount().factory;
  const refused = Form.Item.useStatus().status === 'error';
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 5000);
    return () => clearInterval(timer);
  }, []);

  const firings = nextFirings(expression, now, timeZone, 5);
  if (firings.length > 0) {
    return (
      <>
        <span className="muted">{t('job.nextRuns', { zone: timeZone })}</span>
        <ol>
          {firings.map((firing) => (
            <li key={firing}>{formatTime(firing, timeZone)}</li>
          ))}
        </ol>
      </>
    );
  }
  // The form is already showing the cause.
  if (refused || !expression.trim()) return <span className="muted">{t('job.cronHint')}</span>;
  const read = readCron(expression);
  return 'problem' in read ? t(read.problem.key, read.problem.params) : t('job.error.cronNever');
}

interface CronInputProps extends Pick<InputProps, 'id'> {
  value?: string | null;
  onChange?: (expression: string) => void;
}

/** A cron expression, with common schedules to start from and the runs that it would give. */
function CronInput({ value, onChange, ...input }: CronInputProps) {
  const t = useT();
  const items = presets.map(([name, expression]) => ({
    key: name,
    label: t(`job.preset.${name}`),
    onClick: () => onChange?.(expression),
  }));
  return (
    <>
      <Space.Compact block>
        <Input
          {...input}
          autoComplete="off"
          spellCheck={false}
          placeholder={t('job.cronOrder')}
          value={value ?? ''}
          onChange={({ target }) => onChange?.(target.value)}
        />
        <Dropdown trigger={['click']} menu={{ items }}>
          <Button icon={<DownOutlined aria-hidden />} iconPlacement="end">
            {t('job.presets')}
          </Button>
        </Dropdown>
      </Space.Compact>
      <div className="next-runs">
        <NextRuns expression={value ?? ''} />
      </div>
    </>
  );
}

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
        {
          label: t('job.log'),
          run: () =>
            void navigate(
              `${logPath}?${backend.has(jobs.options) ? `jobId=${jobId}` : `jobName=${encodeURIComponent(jobName)}`}`,
            ),
        },
      ]}
    />
  );
}
