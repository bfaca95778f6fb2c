import { randomUUID } from 'node:crypto';
import { open, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import type { Message } from '@shared/core/i18n/messages';

/** A name that Windows accepts, whatever was suggested. */
export function safeFileName(suggested: string): string {
  const name = suggested.replace(/[\p{Cc}<>:"/\\|?*]/gu, '_').replace(/^[. ]+|[. ]+$/g, '');
  return /^(con|prn|aux|nul|com\d|lpt\d)?(\.|$)/i.test(name) ? `_${name}` : name;
}

function explain(error: unknown, file: string, replacing: boolean): Message {
  const { code = '' } = error as { code?: string };
  const params = { file: basename(file), folder: dirname(file), cause: code };
  if (code === 'ENOSPC' || code === 'EDQUOT') return { key: 'desktop.error.saveDiskFull', params };
  // Windows refuses to replace a file that Excel has open.
  if (replacing && ['EBUSY', 'EPERM', 'EACCES'].includes(code)) return { key: 'desktop.error.saveFileInUse', params };
  return { key: 'desktop.error.saveNotWritable', params };
}

/** Writes beside the file and renames, so that a failure leaves an existing file as it was. Resolves to the failure, if any. */
export async function writeSafely(file: string, bytes: Uint8Array): Promise<Message | undefined> {
  const beside = join(dirname(file), `.${randomUUID()}.tmp`);
  let replacing = false;
  try {
    const handle = await open(beside, 'wx');
    await handle
      .writeFile(bytes)
      .then(() => handle.sync())
      .finally(() => handle.close());
    replacing = true;
    await retryWhileHeld(() => rename(beside, file));
    return undefined;
  } catch (error) {
    await retryWhileHeld(() => rm(beside, { force: true })).catch(() => undefined);
    return explain(error, file, replacing);
  }
}
