import { randomInt, randomUUID } from 'node:crypto';
import { PNG } from 'pngjs';
import { minute } from '@shared/core/time';
import { session } from '@shared/system/session';
import type { PublicContext } from '@server/core/context';
import { open } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { requireUnderRate } from '../access/rate-limit';

type Point = readonly [x: number, y: number];

/** Each digit as one pen stroke, as "xy" points on a grid 5 wide and 9 high. */
const strokes = [
  '20 10 02 06 18 38 46 42 30 20',
  '02 20 28 08 48',
  '02 10 30 41 43 08 48',
  '01 10 30 41 43 34 24 34 45 47 38 18 07',
  '38 30 06 46',
  '40 10 04 13 33 44 47 38 18 07',
  '41 30 10 02 07 18 38 47 45 34 14 05',
  '00 40 24 18',
  '14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34',
  '07 18 38 46 41 30 10 01 03 14 34 43',
];

// Twice the size it is shown at, so that it stays sharp on a scaled display.
const [width, height] = [240, 80];

const between = (low: number, high: number) => low + Math.random() * (high - low);

function drawLine(image: PNG, [ax, ay]: Point, [bx, by]: Point, radius: number, colour: readonly number[]) {
  const lengthSquared = (bx - ax) ** 2 + (by - ay) ** 2 || 1;
  const span = (a: number, b: number, limit: number) =>
    [
      Math.max(0, Math.floor(Math.min(a, b) - radius)),
      Math.min(limit - 1, Math.ceil(Math.max(a, b) + radius)),
    ] as const;
  const [[left, right], [top, bottom]] = [span(ax, bx, width), span(ay, by, height)];

  for (let y = top; y <= bottom; y += 1) {
    for (let x = left; x <= right; x += 1) {
      const along = Math.max(0, Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / lengthSquared));
      const ink = Math.min(1, radius - Math.hypot(x - ax - along * (bx - ax), y - ay - along * (by - ay)));
      if (ink <= 0) continue;
      for (const [channel, value] of colour.entries()) {
        const at = (y * width + x) * 4 + channel;
        image.data[at] = Math.round((image.data[at] ?? 0) * (1 - ink) + value * ink);
      }
    }
  }
}

function drawPath(image: PNG, points: readonly Point[], radius: number, colour: readonly number[]) {
  for (const [index, point] of points.entries()) drawLine(image, points[index - 1] ?? point, point, radius, colour);
}

/** A PNG of the digits, each tilted and shaken, behind a few stray lines. An SVG would give its text away. */
function drawCaptcha(digits: string): Buffer {
  const image = new PNG({ width, height });
  image.data.fill(Buffer.from([243, 247, 252, 255]));

  for (const [index, digit] of digits.split('').entries()) {
    const [centreX, centreY] = [(width / (digits.length + 0.6)) * (index + 0.8), height / 2 + between(-6, 6)];
    const [tilt, scale] = [between(-0.3, 0.3), between(5.6, 6.6)];
    const points = (strokes[Number(digit)] ?? '').split(' ').map((xy): Point => {
      const [x, y] = [
        (Number(xy[0]) - 2 + between(-0.15, 0.15)) * scale * 1.15,
        (Number(xy[1]) - 4 + between(-0.15, 0.15)) * scale,
      ];
      return [centreX + x * Math.cos(tilt) - y * Math.sin(tilt), centreY + x * Math.sin(tilt) + y * Math.cos(tilt)];
    });
    drawPath(image, points, 3.2, [between(10, 70), between(40, 110), between(90, 170)]);
  }
  for (let line = 0; line < 3; line += 1) {
    const [middle, swing, phase] = [between(15, 65), between(6, 18), between(0, 6)];
    const wave = Array.from({ length: 25 }, (_, step): Point => [
      step * 10,
      middle + swing * Math.sin(phase + step / 4),
    ]);
    drawPath(image, wave, 1.3, [between(70, 150), between(100, 170), between(140, 210)]);
  }
  return PNG.sync.write(image, { colorType: 2, filterType: 1 });
}

const lifetime = 2 * minute;

export const captchaEndpoint = open(session.captcha, async (context) => {
  const { services, now, settings, captchaEnabled } = context;
  const flags = { captchaEnabled, registerEnabled: settings.registerEnabled };
  if (!captchaEnabled) return flags;
  await requireUnderRate(context, 'captcha');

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
