import { useRef, type MouseEvent, type PointerEvent } from 'react';
import type { Received } from '@shared/core/api/route';
import type { workCalendar } from '@shared/plant/calendar';
import { everyWeekday } from '@shared/plant/working-time';
import { formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import type { Days } from './day-actions';
import { weekdayName } from './weekdays';

type Month = Received<typeof workCalendar.month>;

/** Why a day has its hours. */
function Reasons({ day: { kind, note, shifts, overtime, downtimes, machines } }: { day: Month['days'][number] }) {
  const t = useT();
  const joined = (...parts: string[]) => parts.filter(Boolean).join(' · ');
  const lines = [
    { tone: kind, text: kind === 'usual' ? joined(...shifts) : joined(t(`calendar.day.${kind}`), note) },
    ...overtime.map((hours) => ({
      tone: 'overtime',
      text: joined(t('calendar.day.overtime', { from: hours.startTime, to: hours.endTime }), hours.note),
    })),
    { tone: 'down', text: downtimes.length > 0 && t('calendar.day.down', { reasons: downtimes.join(', ') }) },
    { tone: 'own', text: machines.length > 0 && t('calendar.day.differs', { names: machines.join(', ') }) },
  ];
  return lines.map(
    ({ tone, text }) =>
      text && (
        <small key={text} data-tone={tone} title={text}>
          {text}
        </small>
      ),
  );
}

interface Props {
  month: Month;
  chosen: Days | undefined;
  onChoose: (days: Days) => void;
}

/** A click chooses a day. Dragging, or a click with Shift, chooses all up to another. */
export function MonthGrid({ month: { month, today, days }, chosen, onChoose }: Props) {
  const t = useT();
  const anchor = useRef('');
  const isDragging = useRef(false);

  function choose(day: string, extend: boolean) {
    if (!extend || !chosen) anchor.current = day;
    const [firstDay = day, lastDay = day] = [anchor.current, day].sort();
    onChoose({ firstDay, lastDay });
  }

  const handlersOf = (day: string) => ({
    onPointerDown(event: PointerEvent) {
      isDragging.current = event.button === 0;
      if (isDragging.current) choose(day, event.shiftKey);
    },
    onPointerEnter(event: PointerEvent) {
      isDragging.current &&= event.buttons === 1;
      if (isDragging.current) choose(day, true);
    },
    // Only a click by the keyboard has no pointer before it.
    onClick: (event: MouseEvent) => event.detail === 0 && choose(day, event.shiftKey),
  });

  return (
    <div className="calendar-grid" role="group" aria-label={month}>
      {everyWeekday.map((weekday) => (
        <span key={weekday} className="muted">
          {weekdayName(t, weekday)}
        </span>
      ))}
      {days.map((day) => (
        <button
          key={day.day}
          type="button"
          data-day={day.day}
          data-kind={day.kind}
          data-outside={!day.day.startsWith(month)}
          aria-current={day.day === today ? 'date' : undefined}
          aria-pressed={!!chosen && chosen.firstDay <= day.day && day.day <= chosen.lastDay}
          {...handlersOf(day.day)}
        >
          <span>
            <time dateTime={day.day}>{day.day.startsWith(month) ? Number(day.day.slice(8)) : day.day.slice(5)}</time>
            {day.hours > 0 && t('calendar.hours', { hours: formatNumber(day.hours) })}
          </span>
          <Reasons day={day} />
        </button>
      ))}
    </div>
  );
}
