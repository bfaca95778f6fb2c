import { reporting } from '@shared/production/reporting';
import { terminalOutbox } from '@shared/terminal/outbox';

export const routes = { ...terminalOutbox, scrapReasons: reporting.scrapReasons };
