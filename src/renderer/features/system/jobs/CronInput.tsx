import { DownOutlined } from '@ant-design/icons';
import { Button, Dropdown, Form, Input, Space, type InputProps } from 'antd';
import { useEffect, useState } from 'react';
import { nextFirings, readCron } from '@shared/system/cron';
import { formatTime } from '@shared/core/time';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './cron-input.css';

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

interface Props extends Pick<InputProps, 'id'> {
  value?: string | null;
  onChange?: (expression: string) => void;
}

/** A cron expression, with common schedules to start from and the runs that it would give. */
export function CronInput({ value, onChange, ...input }: Props) {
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
