import { MessageOutlined } from '@ant-design/icons';
import { Badge, Dropdown } from 'antd';
import { useNavigate } from 'react-router-dom';
import { formatCount } from '../../kit/format';
import { useT } from '../../state/i18n';
import { IconButton } from './IconButton';
import { useReminders } from './use-reminders';

export function MessageBadge() {
  const t = useT();
  const navigate = useNavigate();
  const { queues, total, error } = useReminders();
  if (queues.length === 0) return null;

  const items = queues.map(({ name, path, count }) => ({
    key: name,
    label: (
      <span className="reminder" data-waiting={!!count}>
        {t(`reminder.category.${name}`)} <b>{formatCount(count)}</b>
      </span>
    ),
    onClick: () => void navigate(path),
  }));
  const failure = { key: 'failure', type: 'group' as const, label: t('reminder.failed') };
  return (
    <Dropdown trigger={['click']} placement="bottom" menu={{ items: error ? [...items, failure] : items }}>
      <IconButton
        label={total ? t('reminder.label', { total }) : t('reminder.title')}
        icon={
          <Badge count={total} size="small" offset={[3, -1]}>
            <MessageOutlined />
          </Badge>
        }
      />
    </Dropdown>
  );
}
