import { movementEndpoints } from './movements';
import { stockCheckEndpoint } from './stock-check';

export const ledgerEndpoints = [...movementEndpoints, stockCheckEndpoint];
