import { Tabs } from 'antd';
import { Fragment, useState, type ReactNode } from 'react';
import type { AnyListRoute } from '@shared/core/api/list';
import { useT } from '../state/i18n';
import { useTotal } from './list/use-list';
import { usePageLocation } from './page-context';

interface Props<Name extends string> {
  /** The first one shows unless a link names another as `view`. */
  views: readonly { name: Name; label: ReactNode; content: ReactNode }[];
  /** The one that a link's filters are for. Without it, any link leads to the first. */
  filtered?: NoInfer<Name>;
  extra?: ReactNode;
  /** For a page whose further views come and go: a single view shows without its tab. */
  bareIfAlone?: boolean;
}

/** A page with several lists, or several ways to show one. */
export function Views<Name extends string>({ views, filtered, extra, bareIfAlone }: Props<Name>) {
  const { search, key: visit } = usePageLocation();
  const [choice, setChoice] = useState<{ visit: string; name: string }>();
  const linked = new URLSearchParams(search).get('view') ?? (search ? filtered : undefined);
  const wanted = choice?.visit === visit ? choice.name : linked;
  const shown = views.find(({ name }) => name === wanted) ?? views[0];
  return (
    <>
      {!(bareIfAlone && views.length === 1) && (
        <div className="panel views">
          <Tabs
            activeKey={shown?.name}
            items={views.map(({ name, label }) => ({ key: name, label }))}
            onChange={(name) => setChoice({ visit, name })}
          />
          {extra}
        </div>
      )}
      <Fragment key={shown?.name}>{shown?.content}</Fragment>
    </>
  );
}

/** A view's label: a queue's title, and how many rows wait in it. */
export function QueueLabel({ source }: { source: AnyListRoute }) {
  const t = useT();
  const total = useTotal(source);
  return total === undefined ? t(source.table.title) : `${t(source.table.title)} (${total})`;
}
