// The linked figures that the dashboard and the overview are made of.
import type { ComponentProps, CSSProperties } from 'react';
import type { AnyListRoute } from '@shared/core/api/list';
import { percent } from '@shared/core/percent';
import { minute } from '@shared/core/time';
import { formatCount, formatNumber } from '@renderer/kit/format';
import { useTotal } from '@renderer/kit/list/use-list';
import { linkPermission, PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useCan } from '@renderer/state/account';

/** A line of a panel's list. It is a link for those who may open its page. */
export function Entry({ to, filters, permission, children, ...item }: Partial<LinkTarget> & ComponentProps<'li'>) {
  const can = useCan();
  return to && can(linkPermission({ to, permission })) ? (
    <li {...item}>
      <PageLink to={to} filters={filters} permission={permission}>
        {children}
      </PageLink>
    </li>
  ) : (
    <li {...item} className="unlinked">
      {children}
    </li>
  );
}

interface ProductEntryProps extends LinkTarget, Pick<ComponentProps<'li'>, 'style'> {
  productId: number;
  name: string;
  value: string;
  alert?: boolean;
}

/** The name opens the product, and the number opens the list behind it. */
export const ProductEntry = ({ productId, name, value, alert, style, ...target }: ProductEntryProps) => (
  <Entry data-alert={alert} style={style}>
    <span title={name}>
      <RecordLink kind="product" id={productId}>
        {name}
      </RecordLink>
    </span>
    <b>
      <PageLink {...target}>{value}</PageLink>
    </b>
  </Entry>
);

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

interface ListTotalProps extends LinkTarget {
  label: string;
  source: AnyListRoute;
  /** Anything above zero is a problem, not just work. */
  alarming?: boolean;
}

export function ListTotal({ label, source, alarming, to, filters }: ListTotalProps) {
  const total = useTotal(source, filters, { poll: minute });
  return <Stat label={label} value={formatCount(total)} alert={alarming && !!total} to={to} filters={filters} />;
}

interface RankingProps {
  title: string;
  colour: string;
  /** The largest first. */
  entries: readonly (LinkTarget & { id: string | number; name: string; quantity: number; productId?: number })[];
}

/** Names with a bar each. They are links, which a chart's labels could not be. */
export const Ranking = ({ title, colour, entries }: RankingProps) => (
  <div className="ranking" style={{ '--bar': colour } as CSSProperties}>
    <h3>{title}</h3>
    <ol>
      {entries.map(({ id, productId, name, quantity, ...target }) => {
        const style = { backgroundSize: `${percent(quantity, entries[0]?.quantity ?? 0)}% 3px` };
        const value = formatNumber(quantity);
        return productId ? (
          <ProductEntry key={id} {...{ productId, name, value, style }} {...target} />
        ) : (
          <Entry key={id} style={style} {...target}>
            <span title={name}>{name}</span>
            <b>{value}</b>
          </Entry>
        );
      })}
    </ol>
  </div>
);
