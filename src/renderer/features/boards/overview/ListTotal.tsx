import type { AnyListRoute } from '@shared/core/api/list';
import { minute } from '@shared/core/time';
import { formatCount } from '@renderer/kit/format';
import { useTotal } from '@renderer/kit/list/use-list';
import type { LinkTarget } from '@renderer/kit/PageLink';
import { Stat } from '../dashboard/Stat';

interface Props extends LinkTarget {
  label: string;
  source: AnyListRoute;
  /** Anything above zero is a problem, not just work. */
  alarming?: boolean;
}

export function ListTotal({ label, source, alarming, to, filters }: Props) {
  const total = useTotal(source, filters, { poll: minute });
  return <Stat label={label} value={formatCount(total)} alert={alarming && !!total} to={to} filters={filters} />;
}
