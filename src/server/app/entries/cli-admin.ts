import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import type { Logger } from 'pino';
import { checkInput } from '@shared/core/api/check-input';
import { defaultRules } from '@shared/core/api/factory-rules';
import { administratorForm } from '@shared/system/session';
import { translators } from '@server/core/translate';
import { openFactory } from '../open-factory';
import { createAdministrator, hasAdministrator, resetAdministrator } from '@server/system/administrator';
import { findSecondPlace, startSecondPlace } from '@server/system/backups/second-place';
import { UsageError, type CliOptions } from './cli-options';

/** A flag would leave the password in the shell's history and the process list. */
async function readPassword(): Promise<string> {
  if (process.env.TOOLCRIB_ADMIN_PASSWORD) return process.env.TOOLCRIB_ADMIN_PASSWORD;
  const terminal = process.stdin.isTTY;
  const silent = new Writable({ write: (_chunk, _encoding, done) => done() });
  const prompt = createInterface({ input: process.stdin, output: silent, terminal });
  const lines = prompt[Symbol.asyncIterator]();
  const ask = async (question: string) => {
    if (terminal) process.stderr.write(question);
    const line = await lines.next();
    if (terminal) process.stderr.write('\n');
    return line.done ? '' : line.value;
  };
  try {
    const password = await ask('Password: ');
    if (terminal && password !== (await ask('Again: '))) throw new UsageError('The two passwords differ.');
    return password;
  } finally {
    prompt.close();
  }
}

export async function runAdmin({ location, demo, user, company }: CliOptions, log: Logger) {
  const typed = {
    companyName: company ?? translators['zh-CN']('org.company'),
    userName: user,
    nickName: user,
    password: await readPassword(),
  };
  const form = checkInput({ input: administratorForm, area: 'account' }, typed, defaultRules, translators.en);
  if (!form.ok) throw new UsageError(Object.values(form.fields).join('\n'));

  const services = await openFactory({ location, demo, log });
  try {
    if (await hasAdministrator(services.database.reader)) {
      await resetAdministrator(services, form.value, 'command line');
      console.log(`reset the password of the administrator "${user}", and signed them out everywhere`);
    } else {
      await createAdministrator(services, form.value);
      console.log(`created the administrator "${user}"`);
      if (location.kind === 'sqlite') {
        const folder = await findSecondPlace(location.file);
        console.log(folder ? `backups go to ${folder}` : translators.en('backup.secondPlace.askOnPage'));
        await startSecondPlace(services);
      }
    }
  } finally {
    await services.database.close();
  }
}
