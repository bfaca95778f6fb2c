import { approvals } from '@shared/crib/approvals';
import { losses } from '@shared/crib/losses';
import { read, write, type Endpoint } from '@server/core/endpoint';
import { approveRequests, rejectRequests } from './decide';
import { detailsOf } from './details';
import { declareLost, findLost } from './losses';
import { queue } from './queue';
import { failReturns, loseReturn, passReturns } from './returns';

export const approvalEndpoints: Endpoint[] = [
  ...queue.endpoints(approvals.export),
  read(approvals.details, detailsOf),
  write(approvals.pass, passReturns),
  write(approvals.fail, failReturns),
  write(approvals.lose, loseReturn),
  write(approvals.approve, approveRequests),
  write(approvals.reject, rejectRequests),
  write(losses.declare, declareLost),
  write(losses.found, findLost),
];
