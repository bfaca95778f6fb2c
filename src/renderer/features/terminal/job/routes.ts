import { jobRuns } from '@shared/production/job-runs';
import { terminalJobs } from '@shared/terminal/jobs';
import { ownOutput } from '@shared/terminal/own-output';

export const routes = {
  ...terminalJobs,
  ...jobRuns,
  ownOutput: ownOutput.get,
  correct: ownOutput.correct,
};
