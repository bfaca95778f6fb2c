import { Timeline } from 'antd';
import type { Key, ReactNode } from 'react';
import { useT } from '../state/i18n';
import { NameIn } from './RecordLink';

interface HistoryEntry {
  id: Key;
  /** As on the wire. */
  at: string;
  who: string;
  /** Null where `who` is no person. Without it, they are looked up by name. */
  whoId?: number | null;
  what: ReactNode;
  note?: ReactNode;
}

/** Who did what to a record, and when, in the order given. */
export function History({ entries }: { entries: readonly HistoryEntry[] }) {
  const t = useT();
  const items = entries.map(({ id, at, who, whoId, what, note }) => ({
    key: id,
    content: (
      <div style={{ wordBreak: 'break-word' }}>
        <strong>{what}</strong>
        <div className="muted">
          <NameIn row={{ actorName: who, actorId: whoId }} field="actorName" /> · <time>{at}</time>
        </div>
        {note}
      </div>
    ),
  }));
  return (
    <section>
      <h3 style={{ fontSize: 15, margin: '16px 0' }}>{t('kit.history')}</h3>
      {items.length > 0 ? <Timeline items={items} /> : <p className="muted">{t('kit.noHistory')}</p>}
    </section>
  );
}
