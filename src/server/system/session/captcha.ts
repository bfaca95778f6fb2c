import { randomInt, randomUUID } from 'node:crypto';
import { session } from '@shared/system/session';
import { minute } from '@shared/core/time';
import type { PublicContext } from '@server/core/context';
import { open } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { drawCaptcha } from './captcha-image';
import { requireUnderRate } from '../access/rate-limit';

const lifetime = 2 * minute;

export const captchaEndpoint = open(session.captcha, async (visit) => {
  const { services, now, settings, captchaEnabled } = visit;
  const flags = { captchaEnabled, registerEnabled: settings.registerEnabled };
  if (!captchaEnabled) return flags;
  await requireUnderRate(visit, 'captcha');

  const [uuid, answer] = [randomUUID(), String(randomInt(10_000)).padStart(4, '0')];
  await services.database.write(async (tx) => {
    await tx.deleteFrom('captcha').where('expiresAt', '<', now).execute();
    await tx
      .insertInto('captcha')
      .values({ uuid, answer, expiresAt: now + lifetime })
      .execute();
  });
  return { ...flags, uuid, img: drawCaptcha(answer).toString('base64') };
});

/** Any attempt uses the code up, right or wrong. */
export async function requireCaptcha(
  { services, now, captchaEnabled }: PublicContext,
  { code, uuid }: { code?: string | null; uuid?: string | null },
) {
  if (!captchaEnabled) return;
  const field = 'code';
  if (!code) throw new Refusal('account.error.captchaMissing', {}, { field });

  const issued = await services.database.write((tx) =>
    tx
      .deleteFrom('captcha')
      .where('uuid', '=', uuid ?? '')
      .returningAll()
      .executeTakeFirst(),
  );
  if (!issued || issued.expiresAt < now) throw new Refusal('account.error.captchaExpired', {}, { field });
  // A Chinese input method may have typed full-width digits.
  if (code.normalize('NFKC') !== issued.answer) throw new Refusal('account.error.captchaWrong', {}, { field });
}
