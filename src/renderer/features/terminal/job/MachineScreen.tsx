import './job.css';
import type { ReactNode } from 'react';
import { submit, useRead } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/Loaded';
import { showResult } from '../kit/Result';
import { Row } from '../kit/Row';
import { Screen } from '../kit/Screen';
import { JobRows, shortTime, tones } from './JobRows';
import { routes } from './routes';
import { poll, useAddressId } from './use-job';

/** A machine's next jobs. The home screen has a `corner` in place of a way back. */
export function MachineView({ id, corner }: { id: number; corner?: ReactNode }) {
  const read = useRead(routes.ofMachine, { id }, { poll });
  const { name = '', state, hasJob, downFor = null } = read.data ?? {};
  const stop = !hasJob && (state?.state === 'stopped' || state?.state === 'fault') && state;

  async function ready() {
    await submit(routes.ready, { machineId: id });
    showResult({ tone: 'good', title: t('terminalJob.done.ready'), detail: name });
  }
  const footer = stop ? (
    <Button onClick={ready}>{t('terminalJob.ready')}</Button>
  ) : (
    <Button icon="pause" to={`/machine/${id}/stop`}>
      {t('terminalJob.stopMachine')}
    </Button>
  );
  return (
    <Screen
      title={name || t('terminalJob.title')}
      back={!corner}
      corner={corner}
      footer={read.data && downFor === null && footer}
    >
      {downFor !== null && <p className="note bad">{t('terminalJob.down', { machine: name, reason: downFor })}</p>}
      {stop && (
        <p className={`note job-state ${tones[stop.state]}`} role="status">
          <b>{stop.reason || t(`terminalJob.state.${stop.state}`)}</b>
          <span>{t('terminalJob.since', { time: shortTime(stop.since) })}</span>
        </p>
      )}
      {read.data && <Row icon="bell" to={`/call/${id}`} title={t('help.call')} />}
      <Loaded read={read}>
        {({ jobs }) =>
          jobs.length > 0 ? <JobRows jobs={jobs} /> : <p className="empty">{t('terminalJob.noneOfMachine')}</p>
        }
      </Loaded>
    </Screen>
  );
}

export const MachineScreen = () => <MachineView id={useAddressId()} />;
