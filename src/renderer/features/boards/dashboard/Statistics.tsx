import { statistics } from '@shared/boards/statistics';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { usePeriod } from './Period';
import { Queues } from './Queues';
import { AlarmsPanel, EquipmentPanel } from './StatusPanels';
import { ScrapPanel, TakesPanel } from './ToolPanels';

export function Statistics() {
  const { days, picker } = usePeriod();
  const query = useRead(statistics, days, { keepPrevious: true });

  return (
    <div className="dashboard" aria-busy={query.isPlaceholderData}>
      {picker}
      <Queues />
      <Loaded query={query}>
        {(figures) => (
          <>
            <TakesPanel figures={figures} days={days} />
            <AlarmsPanel figures={figures} days={days} />
            <ScrapPanel figures={figures} days={days} />
            <EquipmentPanel figures={figures} days={days} />
          </>
        )}
      </Loaded>
    </div>
  );
}
