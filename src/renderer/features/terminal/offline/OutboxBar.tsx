import { useEffect } from 'react';
import { Link } from 'react-router-dom';
import { minute } from '@shared/core/time';
import { useRead } from '../api/queries';
import { useAccount, useNetwork } from '../api/session';
import { t } from '../api/texts';
import { Icon } from '../kit/Icon';
import { flush, useSending, useWaiting } from './outbox';
import { routes } from './routes';
import { noteServerTime } from './server-clock';
import { useDevice } from './unsent';
import './offline.css';

/** Each try that the server turns down is a row in its log. */
const retryTimes = { unanswered: 3000, stuck: 30_000 };
const glance = 5000;

function useKeepSending() {
  const { offline } = useNetwork();
  const { booked, stuck } = useSending();
  const { own } = useWaiting();
  const retryTime = retryTimes[own.some(({ key }) => key === stuck?.key) ? 'stuck' : 'unanswered'];
  useEffect(() => {
    if (!offline) void flush();
    const timer = setInterval(() => void flush(), retryTime);
    return () => clearInterval(timer);
  }, [offline, retryTime]);
  useEffect(() => {
    const timer = setTimeout(() => useSending.setState({ booked: 0 }), glance);
    return () => clearTimeout(timer);
  }, [booked]);
}

function useRefusedCount(enabled: boolean) {
  const { data, dataUpdatedAt } = useRead(routes.refused, {}, { enabled, poll: minute });
  useEffect(() => {
    if (data) noteServerTime({ now: data.now, timeZone: data.timeZone, ownTime: dataUpdatedAt });
  }, [data, dataUpdatedAt]);
  return data?.reports.length ?? 0;
}

function useNotice(refused: number) {
  const { own, others } = useWaiting();
  const { lacksRoom } = useDevice();
  const { booked } = useSending();
  const names = [...new Set(others.map(({ authorName }) => authorName))].join(t('common.separator'));
  if (lacksRoom && own.length + others.length > 0) return { tone: 'bad', text: t('keptReport.bar.noRoom') };
  if (refused > 0) return { tone: 'bad', text: t('keptReport.bar.refused', { refused }) };
  if (own.length > 0) return { tone: 'warn', text: t('keptReport.bar.unsent', { unsent: own.length }) };
  if (booked > 0) return { tone: 'good', text: t('keptReport.bar.booked', { booked }) };
  return names ? { tone: 'warn', text: t('keptReport.bar.others', { names, unsent: others.length }) } : undefined;
}

/** Sends what waits, and says above every screen what is not booked yet. */
export function OutboxBar() {
  const userId = useAccount()?.user.userId;
  useKeepSending();
  const notice = useNotice(useRefusedCount(!!userId));
  if (!notice) return null;
  const className = `outbox-bar ${notice.tone}`;
  if (!userId || notice.tone === 'good')
    return (
      <p className={className} role="status">
        {notice.text}
      </p>
    );
  return (
    <Link className={className} to="/unsent" aria-label={notice.text}>
      <span role="status">{notice.text}</span>
      <Icon name="next" />
    </Link>
  );
}
