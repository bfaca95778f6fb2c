import type { AnyListRoute } from '@shared/api/list';
import { minute } from '@shared/time';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { Stat, type Target } from '../../crib/dashboard/Stat';

interface Props extends Target {
  label: string;
  source: AnyListRoute;
  /** Anything above zero is a problem, not just work. */
  alarming?: boolean;
}

/** Asks the very list that it opens, so the two cannot disagree. */
export function ListTotal({ label, source, alarming, to, filters }: Props) {
  const { data } = useRead(source, { ...filters, pageSize: 1 }, { quiet: true, poll: minute });
  const total = (data as { total: number } | undefined)?.total;
  const value = total === undefined ? '-' : formatNumber(total);
  return <Stat label={label} value={value} alert={alarming && !!total} to={to} filters={filters} />;
}
