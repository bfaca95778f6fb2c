// Anyone in a workshop can stand at the hosting PC, so being there is not enough to take over an administrator's account.
// The proof asked for is the same as the command line's: access to the data folder, where a one-time code is left.
import { randomInt } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { retryWhileHeld } from '@shared/core/held-files.mjs';
import type { Language } from '@shared/core/i18n/languages';
import { minute } from '@shared/core/time';
import type { RecoveryForm } from '@shared/system/desktop/ipc';
import type { Services } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import { administratorNames, resetAdministrator } from '@server/system/administrator';

const lifetime = 10 * minute;
const allowedGuesses = 5;

/** Lets Notepad tell that the text is UTF-8. */
const byteOrderMark = '\uFEFF';

export function passwordRecovery(services: Services, dataFolder: string) {
  const file = join(dataFolder, 'reset-code.txt');
  let issued: { code: string; expiresAt: number; guesses: number } | undefined;

  async function withdraw() {
    issued = undefined;
    // The code is void from here on, so a file that an editor still holds may stay.
    await retryWhileHeld(() => rm(file, { force: true })).catch((error: unknown) =>
      services.log.warn(error, 'could not remove the code'),
    );
  }

  return {
    /** Resolves to the file that holds the code. */
    async begin(language: Language): Promise<string> {
      const code = String(randomInt(10_000_000, 100_000_000));
      const names = (await administratorNames(services.database.reader)).join(', ');
      const text = translators[language]('desktop.recovery.fileText', { code, names, minutes: lifetime / minute });
      await withdraw();
      await writeFile(file, `${byteOrderMark}${text}\n`, { mode: 0o600, flag: 'wx' }).catch(
        ({ code: cause = '' }: NodeJS.ErrnoException) => {
          throw new Refusal('desktop.error.codeNotWritten', { file, cause });
        },
      );
      issued = { code, expiresAt: services.clock() + lifetime, guesses: 0 };
      return file;
    },

    async finish({ code, ...account }: RecoveryForm) {
      if (!issued || issued.expiresAt <= services.clock() || issued.guesses >= allowedGuesses) {
        await withdraw();
        throw new Refusal('desktop.error.codeExpired');
      }
      if (code !== issued.code) {
        issued.guesses += 1;
        throw new Refusal('desktop.error.wrongCode');
      }
      await resetAdministrator(services, account, 'desktop app');
      await withdraw();
    },
  };
}
