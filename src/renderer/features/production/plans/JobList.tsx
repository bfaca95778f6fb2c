import { PrinterOutlined } from '@ant-design/icons';
import { Empty, QRCode, Radio } from 'antd';
import { useState } from 'react';
import type { Received } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { priorities } from '@shared/production/flow';
import { jobLists, mostListedJobs } from '@shared/production/papers';
import { planStates } from '@shared/production/plans';
import { useRead } from '@renderer/api/queries';
import type { Action } from '@renderer/kit/actions/action';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { shortTime } from './wall-time';
import './job-list.css';

type Machine = Received<typeof jobLists>['machines'][number];

/** What fits on A4. */
const onOnePage = 8;
const columns = ['order', 'work', 'left', 'when', 'due', 'good', 'scrap'] as const;

function Job({ job }: { job: Machine['jobs'][number] }) {
  const t = useT();
  const { orderCode, state, priority } = job;
  return (
    <tr>
      <td>
        <QRCode type="svg" size={64} bordered={false} color="#000" value={orderCode} aria-label={orderCode} />
        {orderCode}
      </td>
      <td>
        <strong>{job.partName}</strong>
        <div>{`${job.drawingNumber} ${job.revision}`}</div>
        <div>{`${job.sequence}. ${job.operation}`}</div>
        {job.missingTools && <strong>{t('schedule.wait.tools', { tools: job.missingTools })}</strong>}
      </td>
      <td className="job-left">{formatNumber(job.left)}</td>
      <td>
        <div className="job-time">{shortTime(job.startAt)}</div>
        <div className="job-time">{shortTime(job.endAt)}</div>
        {job.operatorName}
      </td>
      <td>
        <div className="job-time">{job.dueDate}</div>
        <div>
          {priority === 'normal' ? t(priorities.label(priority)) : <strong>{t(priorities.label(priority))}</strong>}
        </div>
        {state !== 'upcoming' && state !== 'planned' && state !== 'running' && (
          <strong className="job-state">{t(planStates.label(state))}</strong>
        )}
      </td>
      <td />
      <td />
    </tr>
  );
}

function Sheet({ machine, at }: { machine: Machine; at: string }) {
  const t = useT();
  const { code, name, partial, more, jobs } = machine;
  return (
    <article className="job-list">
      <table>
        {/* The head is repeated on every page. */}
        <thead>
          <tr>
            <td colSpan={columns.length}>
              <h2>{[t('jobList.title'), ...new Set([name, code])].join(' · ')}</h2>
              {t('jobList.printedAt', { time: at.slice(0, 16) })} {partial && <strong>{t('jobList.partial')}</strong>}
            </td>
          </tr>
          <tr>
            {columns.map((column) => (
              <th key={column} data-column={column}>
                {t(`jobList.column.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {jobs.map((job) => (
            <Job key={job.id} job={job} />
          ))}
        </tbody>
      </table>
      {more > 0 && <p>{t('jobList.more', { jobs: more })}</p>}
    </article>
  );
}

/** A sheet for each of these machines that has work to do. */
function JobListDialog({ machineIds }: { machineIds: number[] }) {
  const t = useT();
  const [limit, setLimit] = useState(onOnePage);
  const query = useRead(jobLists, { machineIds, limit }, { quiet: true, keepPrevious: true, poll: minute });
  const machines = query.data?.machines ?? [];
  const options = [onOnePage, mostListedJobs].map((jobs) => ({ value: jobs, label: t('jobList.upTo', { jobs }) }));
  return (
    <PrintDialog
      title={t('jobList.title')}
      disabled={machines.length === 0 || query.isPlaceholderData}
      controls={
        machines.some(({ jobs, more }) => jobs.length + more > onOnePage) && (
          <Radio.Group options={options} value={limit} onChange={({ target }) => setLimit(Number(target.value))} />
        )
      }
    >
      <Loaded query={query}>
        {({ at }) =>
          machines.length > 0 ? (
            machines.map((machine) => <Sheet key={machine.id} machine={machine} at={at} />)
          ) : (
            <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('jobList.none')} />
          )
        }
      </Loaded>
    </PrintDialog>
  );
}

export function useJobListAction() {
  const t = useT();
  const { show } = usePage();
  return (machineIds: number[]): Action => ({
    label: t('jobList.print'),
    icon: <PrinterOutlined />,
    permission: jobLists,
    disabled: machineIds.length === 0,
    run: () => show(<JobListDialog machineIds={machineIds} />),
  });
}
