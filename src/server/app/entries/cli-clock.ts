import type { Logger } from 'pino';
import { checkInput } from '@shared/core/api/check-input';
import type { Parsed, Route } from '@shared/core/api/route';
import { serverClock } from '@shared/system/clock';
import { formatTime } from '@shared/core/time';
import { readTypedDate } from '@shared/core/typed-time';
import { jobActor } from '@server/core/auth/actor';
import { bookingTime } from '@server/core/clock-guard';
import { translators } from '@server/core/translate';
import { openFactory } from '../open-factory';
import { bringBack, confirmDate } from '@server/system/clock/remedies';
import { UsageError, type CliOptions } from './cli-options';

type Command = Extract<CliOptions['command'], { name: 'clock' }>;

const origin = { actor: jobActor('command line'), url: 'command line', ip: '' };

/** Works beside a running server, which notices within a second. */
export async function runClock({ location, demo }: CliOptions, { remedy, typed }: Command, log: Logger) {
  const services = await openFactory({ location, demo, log });
  try {
    const settings = await services.settings();
    function checked<R extends Route>(route: R, input: object) {
      const form = checkInput(route, input, settings, translators.en);
      if (!form.ok) throw new UsageError(Object.values(form.fields).join('\n'));
      return form.value as Parsed<R>;
    }
    const { date, time } = readTypedDate(typed) ?? {};

    if (remedy === 'confirm')
      await confirmDate(services, origin, checked(serverClock.confirm, { today: date ?? typed }).today);
    if (remedy === 'bring-back') {
      if (!date || !time) throw new UsageError('bring-back needs the date and the time now, as "yyyy-MM-dd HH:mm".');
      const { present } = checked(serverClock.bringBack, { present: `${date} ${time}` });
      const { movements, backup } = await bringBack(services, origin, present);
      console.log(`brought the records back, ${movements} movements among them; what they were is kept in ${backup}`);
    }
    const now = bookingTime(await services.clockGuard.read(services.database.reader), settings.timeZone);
    console.log(`the clock agrees with the books: it is ${formatTime(now, settings.timeZone)} in ${settings.timeZone}`);
  } finally {
    await services.database.close();
  }
}
