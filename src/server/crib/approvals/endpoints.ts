import { losses } from '@shared/crib/losses';
import { write, type Endpoint } from '@server/core/http/endpoint';
import { declareLost, findLost } from './losses';

export const approvalEndpoints: Endpoint[] = [write(losses.declare, declareLost), write(losses.found, findLost)];
