import { useId, type ReactNode } from 'react';
import type { AnyListRoute, ReceivedRow } from '@shared/core/api/list';
import type { Sent } from '@shared/core/api/route';
import type { KeysUnder } from '@shared/core/i18n/messages';
import { minute } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { formatCount } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';

const mostCards = 30;

interface Props<R extends AnyListRoute> extends LinkTarget {
  name: KeysUnder<'board.column'>;
  source: R;
  card: (row: ReceivedRow<R>) => ReactNode;
  /** Left out while it is empty. */
  optional?: boolean;
}

/** The top of a list as cards, in the list's own order. Its heading opens the list. */
export function Lane<R extends AnyListRoute>({ name, source, card, optional, to, filters }: Props<R>) {
  const t = useT();
  const heading = useId();
  // No event says that an order has become late, hence the poll.
  const query = useRead(source, { ...filters, pageSize: mostCards } as Sent<R>, { poll: minute });
  const { rows = [], total } = (query.data ?? {}) as { rows?: (ReceivedRow<R> & { id: number })[]; total?: number };
  if (optional && !total) return null;
  return (
    <section className="board-lane" data-lane={name} aria-labelledby={heading}>
      <h2 id={heading}>
        <PageLink to={to} filters={filters}>
          {t(`board.column.${name}`)} <b>{formatCount(total)}</b>
        </PageLink>
      </h2>
      <Loaded query={query}>
        {() =>
          rows.length > 0 ? (
            <ol>
              {rows.map((row) => (
                <li key={row.id}>{card(row)}</li>
              ))}
            </ol>
          ) : (
            <p className="muted">{t(name === 'underway' ? 'board.noneUnderway' : 'board.nothingWaits')}</p>
          )
        }
      </Loaded>
      {!!total && total > rows.length && (
        <footer>
          <PageLink to={to} filters={filters}>
            {t('board.firstOf', { shown: rows.length, total })}
          </PageLink>
        </footer>
      )}
    </section>
  );
}
