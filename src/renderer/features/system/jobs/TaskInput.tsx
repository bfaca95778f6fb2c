import { Flex, InputNumber, Select } from 'antd';
import { jobs, writeTarget } from '@shared/system/jobs';
import { useRead } from '@renderer/api/queries';
import { useT } from '@renderer/state/i18n';

interface Props {
  id?: string;
  value?: string | null;
  onChange?: (target: string) => void;
}

/** A job's target, as one of the server's tasks and its age in days. */
export function TaskInput({ value, onChange, ...select }: Props) {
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
