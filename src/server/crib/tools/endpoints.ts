import { tools } from '@shared/crib/tools';
import { write } from '@server/core/http/endpoint';
import { holdingEndpoints } from './holdings';
import { returnTools } from './return';
import { takeTools } from './take';

export const toolEndpoints = [write(tools.take, takeTools), write(tools.return, returnTools), ...holdingEndpoints];
