import { wallEndpoints } from './wall';

export const boardEndpoints = [...wallEndpoints];
