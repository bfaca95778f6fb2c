import { useRead } from '../api/queries';
import { t } from '../api/texts';
import { Loaded } from '../kit/Loaded';
import { Screen } from '../kit/Screen';
import { JobRows } from './JobRows';
import { routes } from './routes';
import { useAddressId } from './use-job';

export default function OrderScreen() {
  const read = useRead(routes.ofOrder, { id: useAddressId() });
  return (
    <Screen title={t('terminalJob.whichOperation')} back>
      <Loaded read={read}>
        {({ jobs }) =>
          jobs.length > 0 ? <JobRows jobs={jobs} /> : <p className="empty">{t('terminalJob.noneOfOrder')}</p>
        }
      </Loaded>
    </Screen>
  );
}
