import type { JobCard } from '@shared/terminal/jobs';
import { t } from '../api/texts';
import { Row } from '../kit/Row';

type Run = NonNullable<JobCard['run']>;

export const tones: Record<Run['state'], string> = {
  running: 'good',
  setup: 'warn',
  stopped: 'warn',
  fault: 'bad',
  idle: '',
  unknown: '',
};

/** `MM-dd HH:mm`, from the factory's wall time. */
export const shortTime = (time: string) => time.slice(5, 16);

export const nameOf = ({ partName, operation }: Pick<JobCard, 'partName' | 'operation'>) =>
  `${partName} · ${operation}`;

export const piecesOf = ({ good, scrap }: { good: number; scrap: number }) =>
  t(scrap > 0 ? 'terminalJob.pieces' : 'terminalJob.goodCount', { good, scrap });

export function JobRows({ jobs }: { jobs: readonly JobCard[] }) {
  return jobs.map(({ id, run, machineName, orderCode, left, startAt, ...job }) => (
    <Row
      key={id}
      to={`/job/${id}`}
      title={nameOf(job)}
      detail={
        <>
          {`${machineName} · ${orderCode}`}
          <br />
          {[
            t('terminalJob.leftCount', { left }),
            run ? !run.isOwn && run.operatorName : t('terminalJob.plannedFor', { time: shortTime(startAt) }),
          ]
            .filter(Boolean)
            .join(' · ')}
        </>
      }
      end={run && <span className={`tag ${tones[run.state]}`}>{t(`terminalJob.state.${run.state}`)}</span>}
    />
  ));
}
