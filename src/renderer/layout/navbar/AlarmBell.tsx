import { BellOutlined } from '@ant-design/icons';
import { App, Badge, Button, Popover } from 'antd';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { isCall } from '@shared/alarms/alarm-flow';
import { inbox, type InboxMessage } from '@shared/alarms/inbox';
import { minute } from '@shared/core/time';
import { call } from '../../api/call';
import { submit, useRead } from '../../api/queries';
import { host } from '../../host/current';
import { addressOf, pagePermission } from '../../kit/PageLink';
import { useCan } from '../../state/account';
import { translate, useT } from '../../state/i18n';
import { IconButton } from './IconButton';
import './alarm-bell.css';

const mostAtOnce = 3;

type Shown = Pick<InboxMessage, 'id' | 'alarmId' | 'kind' | 'title' | 'content'>;

/** A burst becomes one notification, which opens the list. */
function condensed(messages: readonly InboxMessage[], total = messages.length): readonly Shown[] {
  const [newest] = messages;
  if (!newest || total <= mostAtOnce) return messages.toReversed();
  return [{ ...newest, alarmId: null, kind: null, title: translate('delivery.bell.several', { total }) }];
}

/** The user's own alarm messages. New ones are announced in the page, and through the system where that is wanted. */
function useInbox() {
  const { notification } = App.useApp();
  const navigate = useNavigate();
  const can = useCan();
  // Polled as well as pushed: another server on the same database may have queued them.
  const { data, dataUpdatedAt } = useRead(inbox.latest, {}, { poll: minute, quiet: true });
  const [mayNotify, setMayNotify] = useState(() => host.mayNotify());
  const lastSeen = useRef<number>(undefined);

  // A failure is shown by the request layer, and the message stays unread.
  const markRead = (id: number, andEarlier = false) =>
    void submit(inbox.markRead, { id, andEarlier }).catch(() => undefined);

  function open({ id, alarmId, kind }: Shown) {
    notification.destroy(`alarm-${id}`);
    const inBell = data?.messages.find((one) => one.id === id || (alarmId !== null && one.alarmId === alarmId));
    if (inBell && !inBell.read) markRead(inBell.id);
    if (isCall(kind) && can(pagePermission('calls'))) void navigate(addressOf('calls'));
    else if (can(pagePermission('alarms'))) void navigate(addressOf('alarms', { open: alarmId }));
  }

  function toast(message: Shown) {
    notification.warning({
      key: `alarm-${message.id}`,
      className: 'alarm-toast',
      title: message.title,
      description: message.content,
      // Someone is standing at a machine, so a call stays until it is seen.
      duration: isCall(message.kind) ? 0 : 10,
      onClick: () => open(message),
    });
  }

  const announce = useEffectEvent((messages: readonly InboxMessage[]) => {
    const since = lastSeen.current;
    lastSeen.current = Math.max(since ?? 0, messages[0]?.id ?? 0);
    if (since !== undefined) condensed(messages.filter(({ id, read }) => id > since && !read)).forEach(toast);
  });
  useEffect(() => {
    if (data) announce(data.messages);
  }, [data]);

  const collect = useEffectEvent(async () => {
    const { messages, total } = await call(inbox.collect, {}, { quiet: true, background: true });
    for (const message of condensed(messages, total)) {
      const notice = { id: message.id, title: message.title, body: message.content.slice(0, 1000) };
      const showHere = () => toast(message);
      if (!(await host.notify(notice, () => open(message), showHere))) showHere();
    }
  });
  const waiting = mayNotify === 'yes' && !!data?.waitingId;
  useEffect(() => {
    // What could not be collected still waits at the next poll.
    if (waiting && dataUpdatedAt) collect().catch(() => undefined);
  }, [waiting, dataUpdatedAt]);

  const askToNotify = () => void host.askToNotify().then(() => setMayNotify(host.mayNotify()));
  return { data, open, markRead, mayNotify, askToNotify };
}

/** Shows for users whom the message configuration names, or who have a message. */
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
