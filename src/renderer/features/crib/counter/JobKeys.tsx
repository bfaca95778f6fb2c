import { Button } from 'antd';
import { useT } from '@renderer/state/i18n';
import { isSameJob, jobKeys, jobOfKey, noJobKey } from './jobs';
import type { LineJob } from './lines';
import './jobs.css';

interface Props {
  offered: readonly LineJob[];
  /** Null is none, and undefined is not yet answered. */
  chosen: LineJob | null | undefined;
  hasKeys: boolean;
  onChoose: (job: LineJob | null) => void;
}

/** A button for each job that a take could be for, and one for none. */
export function JobKeys({ offered, chosen, hasKeys, onChoose }: Props) {
  const t = useT();
  const keyOf = (job: LineJob | null) =>
    job ? jobKeys.find((_, index) => jobOfKey(offered, chosen, index) === job) : noJobKey;
  return (
    <div className="job-keys" role="group" aria-label={t('counter.job.which')}>
      {[...offered, null].map((job) => {
        const isChosen = chosen !== undefined && isSameJob(job, chosen);
        const key = hasKeys && keyOf(job);
        return (
          <Button
            key={`${job?.stepId} ${job?.name}`}
            type={isChosen ? 'primary' : 'default'}
            aria-pressed={isChosen}
            onClick={() => onChoose(job)}
          >
            {key && <kbd>{key}</kbd>}
            <span>
              {job?.name ?? t('counter.job.none')}
              {job?.orderCode && <small>{job.orderCode}</small>}
            </span>
          </Button>
        );
      })}
    </div>
  );
}
