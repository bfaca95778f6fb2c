import { memo, type ReactNode, type Ref } from 'react';
import { day } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import { useLanguage, useT } from '@renderer/state/i18n';
import { wallText } from '../plans/wall-time';
import { shareOf } from './spans';
import { zooms, type Zoom } from './use-view';

const stepsOf = ({ from, until }: Span, step: number) =>
  Array.from({ length: (until - from) / step }, (_, index) => from + index * step);

interface Props {
  now: number;
  shown: Span;
  zoom: Zoom;
  /** Above the machines' names. */
  corner: ReactNode;
  track: Ref<HTMLDivElement>;
}

export const TimeScale = memo(function TimeScale({ now, shown, zoom, corner, track }: Props) {
  const t = useT();
  const nowAt = `${shareOf(shown, now) * 100}%`;
  const language = useLanguage((state) => state.language);
  const weekday = new Intl.DateTimeFormat(language, { weekday: 'short', timeZone: 'UTC' });
  const isMonth = zoom === 'month';
  return (
    <div className="timeline-scale">
      <div className="timeline-machine">{corner}</div>
      <div ref={track}>
        <div className="timeline-days">
          {stepsOf(shown, isMonth ? 7 * day : day).map((at) => (
            <span key={at}>{`${wallText(at, 'MM-DD')} ${weekday.format(at)}`}</span>
          ))}
        </div>
        <div className="timeline-ticks">
          {stepsOf(shown, zooms[zoom].tick).map((at) => (
            <span key={at}>{wallText(at, isMonth ? 'D' : 'HH')}</span>
          ))}
        </div>
        {now >= shown.from && now < shown.until && (
          <b className="timeline-now-label" style={{ left: nowAt, transform: `translateX(-${nowAt})` }}>
            {`${t('kit.now')} ${wallText(now, 'HH:mm')}`}
          </b>
        )}
      </div>
    </div>
  );
});
