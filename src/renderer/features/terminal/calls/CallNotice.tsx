import { Link, useLocation } from 'react-router-dom';
import { t } from '../api/texts';
import { Icon } from '../kit/Icon';
import { useOpenCalls } from './open-calls';
import './calls.css';

/** Above every other screen: a call that waits for this person, or else how their own call stands. */
export function CallNotice() {
  const { pathname } = useLocation();
  const open = useOpenCalls().data?.calls ?? [];
  const waiting = open.filter(({ isForMe }) => isForMe);
  const call = waiting[0] ?? open.findLast(({ isMine }) => isMine);
  if (!call || pathname.startsWith('/call')) return null;

  const facts = { machine: call.machineName, kind: t(`help.kind.${call.kind}`), name: call.answererName };
  const standing = call.status === 'answered' ? 'coming' : 'waiting';
  return (
    <Link to="/calls" className={`call-notice ${waiting.length > 0 ? 'forMe' : standing}`}>
      <Icon name="bell" />
      <span aria-live="polite">{t(`help.notice.${waiting.length > 0 ? 'forMe' : standing}`, facts)}</span>
      {waiting.length > 1 && <b>{`+${waiting.length - 1}`}</b>}
      <Icon name="next" />
    </Link>
  );
}
