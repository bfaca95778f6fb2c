import { Tabs } from 'antd';
import { Fragment, useState, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import type { AnyListRoute } from '@shared/api/list';
import { useRead } from '@renderer/api/queries';
import { useT } from '@renderer/state/i18n';
import './lots.css';

interface View {
  key: string;
  /** Gives the tab its title. */
  source: AnyListRoute;
  /** Shows how many rows wait in it. */
  counted?: boolean;
  list: ReactNode;
}

function Title({ source, counted }: Pick<View, 'source' | 'counted'>) {
  const t = useT();
  const { data } = useRead(source, { pageSize: 1 }, { enabled: !!counted, quiet: true });
  const total = (data as { total: number } | undefined)?.total;
  return total === undefined ? t(source.table.title) : `${t(source.table.title)} (${total})`;
}

/** Several lists on one page. A link opens the first, or the one that its `view` names. */
export function Views({ views }: { views: readonly [View, ...View[]] }) {
  const { search, key: visit } = useLocation();
  const [choice, setChoice] = useState<{ visit: string; key: string }>();
  const wanted = choice?.visit === visit ? choice.key : new URLSearchParams(search).get('view');
  const shown = views.find(({ key }) => key === wanted) ?? views[0];
  return (
    <>
      <div className="panel lot-views">
        <Tabs
          activeKey={shown.key}
          items={views.map(({ key, source, counted }) => ({ key, label: <Title source={source} counted={counted} /> }))}
          onChange={(key) => setChoice({ visit, key })}
        />
      </div>
      <Fragment key={shown.key}>{shown.list}</Fragment>
    </>
  );
}
