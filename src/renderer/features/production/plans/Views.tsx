import { Segmented } from 'antd';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import './plans.css';

interface Props<Name extends string> {
  /** The first one shows unless a link names another as `view`, or brings filters. */
  views: readonly { name: Name; label: string; content: ReactNode }[];
  /** The one that a link's filters are for. */
  filtered: NoInfer<Name>;
  extra?: ReactNode;
}

/** A page that shows the same records in several ways. */
export function Views<Name extends string>({ views, filtered, extra }: Props<Name>) {
  const { search, key: visit } = useLocation();
  const named = views.find(({ name }) => name === new URLSearchParams(search).get('view'));
  const linked = search ? (named?.name ?? filtered) : undefined;
  const [chosen, setChosen] = useState({ visit, name: linked });
  if (chosen.visit !== visit) setChosen({ visit, name: linked ?? chosen.name });
  const shown = views.find(({ name }) => name === chosen.name) ?? views[0];
  return (
    <>
      <div className="plan-views">
        <Segmented
          value={shown?.name}
          options={views.map(({ name, label }) => ({ value: name, label }))}
          onChange={(name) => setChosen({ visit, name })}
        />
        {extra}
      </div>
      {shown?.content}
    </>
  );
}
