import { Button, Empty, Input } from 'antd';
import { useState } from 'react';
import type { Received } from '@shared/core/api/route';
import { hasWords } from '@shared/core/search-text';
import { layouts } from '@shared/system/tables';
import { useRead } from '@renderer/api/queries';
import { LayoutEditor, useLayoutEditor } from '@renderer/kit/list/columns/LayoutEditor';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useLanguage, useT } from '@renderer/state/i18n';
import './tables.css';

type Tables = Received<typeof layouts.tables>;

function Workbench({ tables, firstId }: { tables: Tables; firstId: number }) {
  const t = useT();
  const [keyword, setKeyword] = useState('');
  const editor = useLayoutEditor({ tableId: firstId });
  const { changed, busy } = editor.draft;
  const found = tables.filter(({ title }) => hasWords(title, keyword));

  return (
    <div className="columns-page">
      <Panel>
        <Input
          allowClear
          aria-label={t('columns.findTable')}
          placeholder={t('columns.findTable')}
          value={keyword}
          onChange={({ target }) => setKeyword(target.value)}
        />
        <div className="table-choices">
          {found.map(({ tableId, title, saved }) => (
            <button
              key={tableId}
              type="button"
              aria-current={tableId === editor.tableId}
              onClick={() => tableId !== editor.tableId && editor.open({ tableId })}
            >
              <span>{title}</span>
              {saved && <ColourTag colour="blue">{t('columns.own')}</ColourTag>}
            </button>
          ))}
          {found.length === 0 && <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('kit.noMatch')} />}
        </div>
      </Panel>
      <Panel
        title={tables.find(({ tableId }) => tableId === editor.tableId)?.title}
        extra={
          <Button type="primary" disabled={!changed} loading={busy} onClick={editor.save}>
            {t('columns.save')}
          </Button>
        }
      >
        <LayoutEditor editor={editor} />
      </Panel>
    </div>
  );
}

export default function ColumnsPage() {
  const t = useT();
  const language = useLanguage((state) => state.language);
  return (
    <Loaded query={useRead(layouts.tables, {}, { quiet: true })}>
      {(listed) => {
        const tables = listed.toSorted((a, b) => a.title.localeCompare(b.title, language));
        return tables[0] ? (
          <Workbench tables={tables} firstId={tables[0].tableId} />
        ) : (
          <Panel>
            <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('columns.noTables')} />
          </Panel>
        );
      }}
    </Loaded>
  );
}
