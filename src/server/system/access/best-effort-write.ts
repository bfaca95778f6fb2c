import type { Logger } from 'pino';
import { within } from '@server/core/within';

const longestWait = 250;

/** A note that a request makes on its way in. Reads go on without it while the database is locked or its disk is full. */
export const bestEffortWrite = (log: Logger, failure: string, write: Promise<unknown>) =>
  within(
    longestWait,
    write.catch((error: unknown) => log.warn(error, failure)),
    () => undefined,
  );
