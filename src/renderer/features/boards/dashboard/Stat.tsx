import type { LinkTarget } from '@renderer/kit/PageLink';
import { Entry } from './Entry';

/** The chosen period, as lists take it. */
export type Days = Record<'beginTime' | 'endTime', string>;

interface Props extends LinkTarget {
  label: string;
  value: string;
  alert?: boolean;
  /** Its colour in a chart. */
  mark?: string;
}

/** A named number that opens the list behind it. Its parent's class lays it out. */
export const Stat = ({ label, value, alert, mark, ...target }: Props) => (
  <Entry data-alert={alert} {...target}>
    <span title={label}>
      {mark && <i style={{ background: mark }} />}
      {label}
    </span>
    <b>{value}</b>
  </Entry>
);
