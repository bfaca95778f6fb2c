import { existsSync } from 'node:fs';
import { openDatabase } from '@server/core/db/database';
import { UnknownOutcome } from '@server/core/db/failures';
import { Refusal } from '@server/core/refusal';
import { keyFileIn, secretKeyOf } from '@server/core/secret-key';
import { adoptSecrets } from '@server/alarms/messages/channel-secrets';
import { explain } from '../open-factory';
import { copyFactory } from '../copy/copy-factory';
import { UsageError, type CliOptions } from './cli-options';

export async function runCopy({ sqliteFile: file, location, keySource }: CliOptions) {
  if (location.kind !== 'postgres') throw new UsageError('copy needs --database-url, to copy into. See --help.');
  // A broken connection also fails the next statement, which says so.
  const target = openDatabase(location, () => undefined);
  try {
    const { tables, rows } = await copyFactory(file, target, (name, count) => console.log(`${name}: ${count}`));
    console.log(`copied and verified ${rows} rows in ${tables} tables; the stock check found no difference`);
    const keyFile = keyFileIn(keySource.folder);
    if (keySource.given) await adoptSecrets(target, secretKeyOf(keySource));
    else if (existsSync(keyFile))
      console.log(`set TOOLCRIB_SECRET_KEY to the text in ${keyFile}: the mail password and the webhooks need it`);
    console.log(`start the server with --database-url from now on: changes to ${file} will not reach the copy`);
  } catch (error) {
    if (error instanceof UnknownOutcome) throw new Refusal('desktop.error.unknownOutcome');
    const inSource = (error as { code?: string }).code === 'ERR_SQLITE_ERROR';
    throw explain(error, inSource ? { kind: 'sqlite', file } : location);
  } finally {
    await target.close();
  }
}
