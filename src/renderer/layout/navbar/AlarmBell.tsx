import { BellOutlined } from '@ant-design/icons';
import { Badge, Button, Popover } from 'antd';
import { useState } from 'react';
import { useT } from '../../state/i18n';
import { IconButton } from './IconButton';
import { useInbox } from './use-inbox';
import './alarm-bell.css';

/** Shows for users whom the message configuration names. */
export function AlarmBell() {
  const t = useT();
  const [showing, setShowing] = useState(false);
  const { data, open, markRead, mayNotify, askToNotify } = useInbox();
  if (!data || !(data.console || data.desktop || data.messages.length > 0)) return null;
  const { unread, messages, desktop } = data;
  const [newest] = messages;

  const content = (
    <div className="alarm-bell">
      <header>
        <strong>{t('delivery.bell.title')}</strong>
        {newest && unread > 0 && (
          <Button type="link" size="small" onClick={() => markRead(newest.id, true)}>
            {t('delivery.bell.readAll')}
          </Button>
        )}
      </header>
      {desktop && mayNotify === 'ask' && (
        <Button block onClick={askToNotify}>
          {t('delivery.bell.allow')}
        </Button>
      )}
      {desktop && mayNotify === 'no' && <p className="muted">{t('delivery.bell.blocked')}</p>}
      {!newest && <p className="muted">{t('delivery.bell.empty')}</p>}
      <div className="alarm-bell-list">
        {messages.map((message) => (
          <button
            key={message.id}
            type="button"
            data-unread={!message.read}
            onClick={() => {
              setShowing(false);
              open(message);
            }}
          >
            <b>{message.title}</b>
            <time className="muted">{message.at}</time>
            <span>{message.content}</span>
          </button>
        ))}
      </div>
    </div>
  );
  return (
    <Popover trigger="click" placement="bottom" open={showing} onOpenChange={setShowing} content={content}>
      <IconButton
        label={unread > 0 ? t('delivery.bell.unread', { unread }) : t('delivery.bell.title')}
        icon={
          <Badge count={unread} size="small" offset={[3, -1]}>
            <BellOutlined />
          </Badge>
        }
      />
    </Popover>
  );
}
