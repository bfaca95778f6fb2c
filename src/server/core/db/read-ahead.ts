import { createReadStream } from 'node:fs';
import { megabyte } from '@shared/core/files';

/** Percent of the file that has been read, then null once the check is over. */
export type CheckProgress = (percent: number | null) => void;

/**
 * Runs a check that cannot say how far it is. Most of its time is the disk's, so the file is first read in order into
 * the system's cache, which can be counted. No connection of this process may be open: closing a file drops its locks.
 */
export async function withProgress<Result>(file: string, size: number, report: CheckProgress, check: () => Result) {
  try {
    report(0);
    const stream = createReadStream(file, { highWaterMark: 8 * megabyte });
    stream.on('data', () => report(Math.ceil((100 * stream.bytesRead) / size)));
    // A part that cannot be read is for the check to find.
    await new Promise<void>((resolve) => stream.on('error', () => undefined).on('close', resolve));
    return check();
  } finally {
    report(null);
  }
}
