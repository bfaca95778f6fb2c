import type { WallData } from '@shared/boards/wall';
import { useT } from '@renderer/state/i18n';
import { MachineName } from './parts';
import { usePages } from './use-pages';

interface Props {
  calls: WallData['calls'];
  /** How many fit side by side. */
  most: number;
}

const pageSeconds = 5;

function Band({ calls, most }: Props) {
  const t = useT();
  const pages = Math.ceil(calls.length / most);
  const page = usePages(pages, pageSeconds);
  const age = (minutes: number) =>
    minutes < 120 ? t('wall.call.minutes', { minutes }) : t('wall.call.hours', { hours: Math.floor(minutes / 60) });
  return (
    <ul className="wall-calls" aria-label={t('wall.call.count')} aria-live="polite">
      {calls.slice(page * most, (page + 1) * most).map(({ id, machineName, kind, status, answererName, minutes }) => (
        <li key={id} data-status={status}>
          <p>
            <MachineName name={machineName} />
          </p>
          <p>
            <b>{t(`call.kind.${kind}`)}</b>
            <span className="wall-name">
              {status === 'answered' ? t('wall.call.coming', { name: answererName }) : t('wall.call.waiting')}
            </span>
            <span>{age(minutes)}</span>
          </p>
        </li>
      ))}
      {pages > 1 && (
        <li className="wall-call-count">
          <b>{calls.length}</b>
          <span>{t('wall.call.count')}</span>
        </li>
      )}
    </ul>
  );
}

/** The open calls, the unanswered first. A new one comes first of all and turns back the page, so that it shows at once. */
export function Calls({ calls, most }: Props) {
  const sorted = calls.toSorted(
    (a, b) => Number(a.status === 'answered') - Number(b.status === 'answered') || b.id - a.id,
  );
  const [first] = sorted;
  return first && <Band key={first.id} calls={sorted} most={most} />;
}
