import { counter } from '@shared/crib/counter';
import { tools } from '@shared/crib/tools';
import { read, write } from '@server/core/endpoint';
import { heldAtCounter } from './counter-piles';
import { holdingEndpoints } from './holdings';
import { parkTools, takeToolsAgain } from './parking';
import { recordEndpoints } from './records';
import { returnTools } from './return';
import { readScan, whoseScan } from './scan';
import { storageEndpoints } from './storage';
import { issueTools, takeTools } from './take';

export const toolEndpoints = [
  write(tools.take, takeTools),
  write(tools.issue, issueTools),
  write(tools.return, returnTools),
  write(tools.park, parkTools),
  write(tools.takeAgain, takeToolsAgain),
  write(counter.scan, readScan),
  write(counter.whose, whoseScan),
  read(counter.held, heldAtCounter),
  ...holdingEndpoints,
  ...recordEndpoints,
  ...storageEndpoints,
];
