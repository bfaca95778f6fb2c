import { terminalJobs } from '@shared/terminal/jobs';
import { ownOutput } from '@shared/terminal/own-output';
import { read, write } from '@server/core/endpoint';
import { jobDetails } from './job';
import { machineJobs, myJobs, orderJobs, scanForJob } from './job-lists';
import { correctOwnReport, ownOutputOf } from './own-output';

export const jobEndpoints = [
  read(terminalJobs.mine, myJobs),
  read(terminalJobs.get, jobDetails),
  read(terminalJobs.ofMachine, machineJobs),
  read(terminalJobs.ofOrder, orderJobs),
  read(terminalJobs.scan, scanForJob),
  read(ownOutput.get, ownOutputOf),
  write(ownOutput.correct, correctOwnReport),
];
