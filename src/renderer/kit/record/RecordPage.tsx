import { Result } from 'antd';
import { useEffect, type ReactNode } from 'react';
import type { ApiError } from '../../api/error';
import { useCan } from '../../state/account';
import { useT } from '../../state/i18n';
import type { MaybeAction } from '../actions/action';
import { ActionButtons } from '../actions/ActionButtons';
import { Loaded } from '../Loaded';
import type { PageKey } from '../module';
import { usePage } from '../page-context';
import { PageLink, pagePermission } from '../PageLink';
import './record.css';

interface Props<Data> {
  /** Read with `quiet`, since the page itself says why it has no record. */
  query: { data: Data | undefined; error: ApiError | null; refetch: () => unknown };
  /** What the page's tab is called. */
  tabName: (record: Data) => string;
  /** The page that lists such records, offered when this one cannot be shown. */
  list: PageKey;
  children: (record: Data) => ReactNode;
}

/** The frame of a page about one record: its tab's name, and what shows while it loads or when it cannot be shown. */
export function RecordPage<Data>({ query, tabName, list, children }: Props<Data>) {
  const t = useT();
  const can = useCan();
  const { rename } = usePage();
  const name = query.data === undefined ? undefined : tabName(query.data);
  useEffect(() => (name ? rename?.(name) : undefined), [rename, name]);

  // Also when it is deleted or moved away while its page is open, which would otherwise keep the last answer.
  const code = query.error?.reply.code;
  if (code !== 404 && code !== 403) return <Loaded query={query}>{children}</Loaded>;
  return (
    <Result
      className="panel"
      title={t(code === 404 ? 'kit.record.gone' : 'kit.record.notYours')}
      subTitle={code === 403 && query.error?.message}
      extra={can(pagePermission(list)) && <PageLink to={list}>{t('kit.record.toList')}</PageLink>}
    />
  );
}

interface HeadingProps {
  name: ReactNode;
  code?: ReactNode;
  /** Tags, after the name and code. */
  status?: ReactNode;
  picture?: ReactNode;
  actions?: readonly MaybeAction[];
  /** Under the name: notices and `Facts`. */
  children?: ReactNode;
}

export const RecordHeading = ({ name, code, status, picture, actions = [], children }: HeadingProps) => (
  <section className="panel record-heading">
    {picture}
    <div className="record-heading-text">
      <div className="panel-head">
        <h2>
          <span>{name}</span>
          {code && <span className="record-code">{code}</span>}
          {status}
        </h2>
        <ActionButtons actions={actions} />
      </div>
      {children}
    </div>
  </section>
);

/** Panels in two columns where they fit. One with the class `record-wide` takes a whole row. */
export const RecordSections = ({ children }: { children: ReactNode }) => (
  <div className="record-sections">{children}</div>
);
