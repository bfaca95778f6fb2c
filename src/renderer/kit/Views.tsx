import { Tabs } from 'antd';
import { useMemo, type ReactNode } from 'react';
import type { AnyListRoute } from '@shared/core/api/list';
import { useT } from '../state/i18n';
import { AddressContext, useAddress, type Address } from './address';
import { useTotal } from './list/use-list';

interface Props<Name extends string> {
  /** The first one shows unless the address names another as `view`. */
  views: readonly { name: Name; label: ReactNode; content: ReactNode }[];
  /** The one that a link's filters are for. Without it, any link leads to the first. */
  filtered?: NoInfer<Name>;
  extra?: ReactNode;
  /** For a page whose further views come and go: a single view shows without its tab. */
  bareIfAlone?: boolean;
}

/** A page with several lists, or several ways to show one. */
export function Views<Name extends string>({ views, filtered, extra, bareIfAlone }: Props<Name>) {
  const { params, change } = useAddress();
  const wanted = params.get('view') ?? (params.toString() ? filtered : undefined);
  const shown = views.find(({ name }) => name === wanted) ?? views[0];

  // Where a filter alone leads to a certain view, each view names itself beside its filters.
  const view = filtered && shown?.name;
  const ofView = useMemo<Address>(
    () => ({ params, change: (changes, options) => change({ ...(view && { view }), ...changes }, options) }),
    [params, change, view],
  );

  /** A record's id means the same in every view. A status or a sort does not. */
  function show(name: string) {
    const dropped = [...params.keys()].filter((key) => !key.endsWith('Id')).map((key) => [key, undefined] as const);
    change({ ...Object.fromEntries(dropped), view: name === views[0]?.name && !filtered ? undefined : name });
  }

  return (
    <>
      {!(bareIfAlone && views.length === 1) && (
        <div className="panel views">
          <Tabs
            activeKey={shown?.name}
            items={views.map(({ name, label }) => ({ key: name, label }))}
            onChange={show}
          />
          {extra}
        </div>
      )}
      <AddressContext key={shown?.name} value={ofView}>
        {shown?.content}
      </AddressContext>
    </>
  );
}

/** A view's label: a queue's title, and how many rows wait in it. */
export function QueueLabel({ source }: { source: AnyListRoute }) {
  const t = useT();
  const total = useTotal(source);
  return total === undefined ? t(source.table.title) : `${t(source.table.title)} (${total})`;
}
