import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import log from 'electron-log/main';
import { maxLogBytes, rotateLogs } from './log-files';

export function startLogging(folder: string) {
  const { file } = log.transports;
  file.resolvePathFn = () => join(folder, 'main.log');
  file.maxSize = maxLogBytes;
  file.archiveLogFn = ({ path }) => {
    try {
      rotateLogs(folder);
    } catch {
      // Windows will not rename a file that a viewer holds open, and the log must not grow for ever.
      truncateSync(path);
    }
  };
  log.errorHandler.startCatching({ showDialog: false });
}
