import { Checkbox, Empty } from 'antd';
import { useDeferredValue, useEffect, useEffectEvent, useMemo, useRef } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { minute } from '@shared/core/time';
import { timeline } from '@shared/production/timeline';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { Chart } from './Chart';
import { Footer } from './Footer';
import { choose, useMarks } from './marks';
import { spanOf } from './spans';
import { Toolbar } from './Toolbar';
import { useView, zooms } from './use-view';
import './timeline.css';
import './bars.css';

/** Every machine's plans, on its working time. */
export function Timeline() {
  const t = useT();
  const view = useView();
  const { firstDay, zoom, shown, withIdle } = view;
  const { days, nudge } = zooms[zoom];
  // The old days stay until the new ones come, since a bar may be on its way there.
  const query = useRead(timeline.board, { firstDay, days }, { poll: minute, quiet: true, keepPrevious: true });
  const { edits, sought } = useMarks(useShallow((marks) => ({ edits: marks.edits, sought: marks.sought })));
  const scroller = useRef<HTMLDivElement>(null);
  const all = query.data?.machines ?? [];
  // After a drop, the toolbar can wait until the bars are drawn.
  const behind = useDeferredValue(query.data);
  useEffect(() => () => choose(null), []);

  const goToSought = useEffectEvent(() => {
    if (!sought) return;
    const { from, until } = spanOf(sought);
    const machine = all.find(({ id }) => id === sought.machineId);
    if (!machine || !view.passes(machine)) view.change({ orgId: null, groupId: null });
    if (from >= shown.until || until <= shown.from) view.startOn(sought.startAt.slice(0, 10));
  });
  useEffect(() => goToSought(), [sought]);
  // Its row may come only once other days have been read.
  useEffect(() => {
    const row = sought && scroller.current?.querySelector(`[data-machine="${sought.machineId}"]`);
    if (!row) return;
    row.scrollIntoView({ block: 'nearest' });
    useMarks.setState({ sought: null });
  });

  const idleSwitch = useMemo(
    () => (
      <Checkbox
        checked={view.withIdle}
        onChange={({ target }) => view.change({ idle: target.checked ? undefined : false })}
      >
        {t('productionPlan.withIdle')}
      </Checkbox>
    ),
    [t, view],
  );
  const hint = all.length > 0 ? 'productionPlan.noneThen' : 'productionPlan.noMachines';
  return (
    <section className="panel timeline" data-edits={edits}>
      <Toolbar view={view} machines={behind?.machines} />
      <div
        ref={scroller}
        className="timeline-scroll"
        role="region"
        aria-label={t('productionPlan.timeline')}
        aria-busy={query.isPlaceholderData}
        tabIndex={0}
      >
        <Loaded query={query}>
          {({ now }) => (
            <Chart
              now={now}
              machines={all.filter((machine) => view.passes(machine) && (withIdle || machine.bars.length > 0))}
              shown={shown}
              zoom={zoom}
              corner={idleSwitch}
              empty={<Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t(hint)} />}
              scroller={scroller}
              onPage={(step) => view.goOn(step * nudge)}
            />
          )}
        </Loaded>
      </div>
      <Footer board={query.data} />
    </section>
  );
}
