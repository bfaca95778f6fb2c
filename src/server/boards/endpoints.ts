import { overviewEndpoints } from './overview';
import { wallEndpoints } from './wall';

export const boardEndpoints = [...overviewEndpoints, ...wallEndpoints];
