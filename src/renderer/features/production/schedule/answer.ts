// A preview in a few sentences.
import type { Translate } from '@shared/core/i18n/messages';
import { dateFormat } from '@shared/core/time';
import { daysUntil } from '@shared/production/figures';
import type { Scenario, SchedulePreview } from '@shared/production/schedule';
import { formatNumber } from '@renderer/kit/format';
import { wallMs, wallText } from '../plans/wall-time';

export type PreviewedOrder = SchedulePreview['orders'][number];

/** What ends at midnight belongs to the day before. */
export const dayOfFinish = (at: string) => wallText(wallMs(at) - 1, dateFormat);

/** When something is done, and how that compares with its due date. */
export function finishPhrase(at: string, dueDate: string | null, t: Translate) {
  const time = at.slice(0, 16);
  if (!dueDate) return time;
  const spare = daysUntil(dueDate, dayOfFinish(at));
  const how = spare === 0 ? 'onTheDay' : spare > 0 ? 'early' : 'late';
  const count = Math.abs(spare);
  const days = count === 1 ? t('schedulePreview.oneDay') : t('schedulePreview.days', { days: count });
  return t(`schedulePreview.finish.${how}`, { time, days });
}

const nameOf = ({ orderCode, partName, quantity }: PreviewedOrder) =>
  orderCode || `${partName} × ${formatNumber(quantity)}`;

/** The order that the preview is about, if it is about one. */
export function subjectOf({ orders }: SchedulePreview) {
  const asked = orders.filter((order) => order.asked);
  return asked.length === 1 ? asked[0] : undefined;
}

/** Outsourced work is shown among the moves, but has no plan. */
export const plansIn = ({ moves }: SchedulePreview) => moves.filter(({ machineId }) => machineId !== null);

export const blockedIn = ({ notes }: SchedulePreview) => notes.filter(({ kind }) => kind === 'blocked');

function leadOf(preview: SchedulePreview, scenario: Scenario, t: Translate) {
  const subject = subjectOf(preview);
  const moved = new Set(plansIn(preview).map(({ orderId }) => orderId));
  if (subject?.after.at) {
    const finish = finishPhrase(subject.after.at, subject.dueDate, t);
    return t('schedulePreview.lead.done', { order: nameOf(subject), finish });
  }
  if (subject) {
    const isBlocked = blockedIn(preview).some(({ orderId }) => orderId === subject.orderId);
    return t(`schedulePreview.lead.${isBlocked ? 'blocked' : 'noFinish'}`, { order: nameOf(subject) });
  }
  if (moved.size === 0) {
    if (blockedIn(preview).length > 0) return t('schedulePreview.lead.allBlocked');
    return t(`schedulePreview.lead.${scenario.breakdown ? 'notHit' : 'nothing'}`);
  }
  const orders = moved.size === 1 ? t('schedulePreview.oneOrder') : t('schedulePreview.orders', { orders: moved.size });
  if (scenario.breakdown) return t('schedulePreview.lead.hit', { orders });
  const ends = preview.orders.flatMap(({ orderId, after }) => (moved.has(orderId) && after.at) || []);
  const last = ends.toSorted().at(-1);
  return last
    ? t('schedulePreview.lead.scheduled', { orders, date: dayOfFinish(last) })
    : t('schedulePreview.lead.hit', { orders });
}

const mostNamed = 4;

interface Line {
  text: string;
  isTrouble?: boolean;
}

function toolLines({ shortOfTools }: SchedulePreview, t: Translate): Line[] {
  const texts = shortOfTools
    .slice(0, mostNamed)
    .map(({ orderCode, partName, missingTools: tools }) =>
      t('schedulePreview.line.tools', { order: orderCode || partName, tools }),
    );
  if (shortOfTools.length > mostNamed) texts.push(t('schedulePreview.line.moreTools', { total: shortOfTools.length }));
  return texts.map((text) => ({ text, isTrouble: true }));
}

/** The answer, and then what it costs and what it rests on. */
export function answerOf(preview: SchedulePreview, scenario: Scenario, t: Translate) {
  const subject = subjectOf(preview);
  const plans = plansIn(preview);
  const others = preview.orders.filter((order) => order !== subject);
  const wasLate = ({ before }: PreviewedOrder) => before?.daysLate ?? 0;
  function naming(key: 'becomeLate' | 'later' | 'rescued', orders: readonly PreviewedOrder[]): Line[] {
    if (orders.length === 0) return [];
    const names = orders.slice(0, mostNamed).map(nameOf).join(t('schedulePreview.comma'));
    const facts = { count: orders.length, names: orders.length > mostNamed ? `${names} …` : names };
    return [{ text: t(`schedulePreview.line.${key}`, facts), isTrouble: key !== 'rescued' }];
  }

  const moved = plans.filter(({ from }) => from).length;
  const counts = { added: formatNumber(plans.length - moved), moved: formatNumber(moved) };
  const extent = moved === 0 ? 'added' : moved === plans.length ? 'moved' : 'both';
  const becomeLate = others.filter((order) => order.after.daysLate > 0 && wasLate(order) === 0);
  const later = others.filter((order) => wasLate(order) > 0 && order.after.daysLate > wasLate(order));
  const rescued = others.filter((order) => wasLate(order) > 0 && order.after.at && order.after.daysLate === 0);
  const blocked = blockedIn(preview);
  const guess = (['assumed', 'lastRun'] as const).find((kind) => preview.notes.some((note) => note.kind === kind));
  const isHarmless = plans.length > 0 && becomeLate.length === 0;
  const summary = [
    plans.length > 0
      ? t(`schedulePreview.line.${extent}`, counts)
      : subject?.after.at && t('schedulePreview.line.still'),
    isHarmless && t(`schedulePreview.line.${subject ? 'noOtherLate' : 'noneLate'}`),
  ].filter(Boolean);

  const lines: Line[] = [
    ...(summary.length > 0 ? [{ text: summary.join(' ') }] : []),
    ...naming('becomeLate', becomeLate),
    ...naming('later', later),
    ...naming('rescued', rescued),
    ...toolLines(preview, t),
    ...(blocked.length > 0 && !subject
      ? [{ text: t('schedulePreview.line.blocked', { count: blocked.length }), isTrouble: true }]
      : []),
    ...(guess ? [{ text: t(`schedulePreview.line.${guess}`) }] : []),
  ];
  const isLate = !!subject && subject.after.daysLate > 0;
  return { lead: { text: leadOf(preview, scenario, t), isTrouble: isLate }, lines };
}
