import { minute } from '@shared/core/time';
import { callKinds, calls } from '@shared/production/calls';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { PageLink } from '@renderer/kit/PageLink';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useCallActions } from './call-actions';
import './calls.css';

/** It takes no room while nobody needs help. */
export function OpenCalls() {
  const t = useT();
  const can = useCan();
  const actionsOf = useCallActions();
  const { data } = useRead(calls.open, {}, { enabled: can(calls.open), poll: minute, quiet: true });
  if (!data?.calls.length) return null;
  return (
    <section className="panel open-calls" aria-label={t('call.title')}>
      <ul>
        {data.calls.map((call) => (
          <li key={call.id}>
            <StatusTag choices={callKinds} value={call.kind} />
            <RecordLink kind="machine" id={call.machineId}>
              {call.machineName}
            </RecordLink>
            <p title={call.note}>
              <PageLink to="calls" filters={{ machineId: call.machineId }}>
                {t('call.calledAgo', { name: call.callerName, minutes: call.minutes })}
              </PageLink>{' '}
              <span className="muted">{call.note}</span>
            </p>
            {call.status === 'answered' ? (
              <ColourTag colour="gold">{t('call.coming', { name: call.answererName })}</ColourTag>
            ) : (
              <ColourTag colour="red">{t(call.escalatedAt ? 'call.wentHigher' : 'call.status.waiting')}</ColourTag>
            )}
            <ActionButtons actions={actionsOf(call)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
