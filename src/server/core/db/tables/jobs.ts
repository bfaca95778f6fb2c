import type { JobGroup, MisfirePolicy } from '@shared/system/jobs';
import type { Defaulted, Editable, Identified } from '../columns';

/** A job as each of its runs and log entries keeps it, whatever becomes of the job. */
export interface JobIdentity {
  /** Empty for the task's own title, in the reader's language. */
  name: string;
  group: JobGroup;
  task: string;
  days: number | null;
}

export interface JobTables {
  job: Editable &
    JobIdentity & {
      cron: string;
      misfire: MisfirePolicy;
      overlaps: number;
      enabled: number;
      remark: Defaulted<string>;
      /** Null while paused, and once the schedule has ended. */
      nextAt: number | null;
      /** When, and for which time zone, `nextAt` was worked out. */
      plannedAt: number;
      plannedZone: string;
      lastOk: number | null;
      createdAt: number;
    };
  /** A run that is waiting or under way. */
  jobRun: Identified &
    JobIdentity & {
      jobId: number;
      startedAt: number | null;
      /** The last sign of life from the server that runs it. */
      seenAt: number | null;
    };
  jobLog: Identified &
    JobIdentity & {
      ok: number;
      /** A message's key and parameters, as JSON. */
      message: string;
      startedAt: number;
      at: number;
    };
}
