import { dateFormat } from '@shared/core/time';
import { arrivalWords, type ToolArrival } from '@shared/production/tool-arrival';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { NameIn } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import './need.css';

/** When a tool that is lacking is due, and on which purchase order. */
export function Arrival({ arrival }: { arrival: ToolArrival | null }) {
  const t = useT();
  const today = useToday().format(dateFormat);
  if (!arrival) return null;
  const [before, after] = arrivalWords(t, arrival, today).split(arrival.dueOn);
  return (
    <div className="need-words">
      <NameIn row={arrival} field="purchaseOrderCode" /> {before}
      <time>{arrival.dueOn}</time>
      {after}
    </div>
  );
}
