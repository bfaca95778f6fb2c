import { useNavigate } from 'react-router-dom';
import { useRead } from '../api/queries';
import { useTablet } from '../api/tablet';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Icon } from '../kit/Icon';
import { Loaded } from '../kit/Loaded';
import { Screen } from '../kit/Screen';
import { JobRows } from './JobRows';
import { JobView } from './JobScreen';
import { MachineView } from './MachineScreen';
import { routes } from './routes';
import { poll, useJobsAhead } from './use-job';

export function MyJobsScreen({ back = true }: { back?: boolean }) {
  const mine = useRead(routes.mine, {}, { poll });
  return (
    <Screen
      title={t('terminalJob.mine')}
      back={back}
      footer={
        <Button tone="primary" icon="scan" to="/scan">
          {t('terminalJob.scan')}
        </Button>
      }
    >
      <Loaded read={mine}>
        {({ jobs }) =>
          jobs.length > 0 ? <JobRows jobs={jobs} /> : <p className="empty">{t('terminalJob.noneMine')}</p>
        }
      </Loaded>
    </Screen>
  );
}

/** The person's current job, or else those that they can choose from. A tablet at a machine shows that machine's. */
export function HomeScreen() {
  const navigate = useNavigate();
  const { data } = useRead(routes.mine, {}, { poll });
  useJobsAhead(data?.jobs);
  const machine = useTablet((state) => state.tablet?.machine);
  const jobs = data?.jobs ?? [];
  const currentId = machine
    ? jobs.find(({ machineId, run }) => run?.isOwn && machineId === machine.id)?.id
    : data?.currentId;
  const others = jobs.filter(({ id, run }) => run?.isOwn && id !== currentId);
  const corner = (
    <button type="button" onClick={() => void navigate('/jobs')}>
      <Icon name="scan" />
      {t('terminalJob.otherJob')}
    </button>
  );
  if (!currentId) return machine ? <MachineView id={machine.id} corner={corner} /> : <MyJobsScreen back={false} />;
  return (
    <JobView key={currentId} id={currentId} corner={corner}>
      {others.length > 0 && <h2>{t('terminalJob.otherMachines')}</h2>}
      <JobRows jobs={others} />
    </JobView>
  );
}
