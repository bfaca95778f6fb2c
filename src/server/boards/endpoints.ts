import { overviewEndpoints } from './overview';
import { wallEndpoint } from './wall';

export const boardEndpoints = [...overviewEndpoints, wallEndpoint];
