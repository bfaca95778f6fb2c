import { dashboardEndpoint } from './dashboard';

export const reportEndpoints = [dashboardEndpoint];
