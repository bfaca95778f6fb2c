import { wallEndpoint } from './wall';

export const boardEndpoints = [wallEndpoint];
