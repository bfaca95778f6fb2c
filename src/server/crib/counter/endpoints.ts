import { counter } from '@shared/crib/counter';
import { tools } from '@shared/crib/tools';
import { read, write } from '@server/core/endpoint';
import { findEndpoints } from './find';
import { handOverTools, parkTools, returnTools, takeToolsAgain } from './hand-in';
import { holdingEndpoints } from './holdings';
import { ownHandOverEndpoints } from './own-hand-over';
import { recordEndpoints } from './records';
import { heldAtCounter, pilesInstead, readScan, whoseScan } from './scan';
import { storageEndpoints } from './storage';
import { issueTools, takeTools } from './take';

export const toolEndpoints = [
  write(tools.take, takeTools),
  write(tools.issue, issueTools),
  write(tools.return, returnTools),
  write(tools.park, parkTools),
  write(tools.takeAgain, takeToolsAgain),
  write(tools.handOver, handOverTools),
  write(counter.scan, readScan),
  write(counter.whose, whoseScan),
  read(counter.substitutes, pilesInstead),
  read(counter.held, heldAtCounter),
  ...findEndpoints,
  ...holdingEndpoints,
  ...ownHandOverEndpoints,
  ...recordEndpoints,
  ...storageEndpoints,
];
