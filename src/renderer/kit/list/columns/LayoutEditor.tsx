import { Alert, Button, Flex, Radio } from 'antd';
import { views, type View } from '@shared/system/tables';
import { useCan } from '../../../state/account';
import { useT } from '../../../state/i18n';
import { Loaded } from '../../Loaded';
import { LayoutRows } from './LayoutRows';
import type { LayoutEditing } from './use-layout-editor';
import './columns.css';

/** Chooses, orders, sizes and pins one table's columns. Whoever holds it supplies the button that saves. */
export function LayoutEditor({ editor }: { editor: LayoutEditing }) {
  const t = useT();
  const can = useCan();
  const { view, query, draft } = editor;
  return (
    <Flex vertical gap={12}>
      <Flex gap={12} align="center" wrap>
        {can('tool:gen:edit') && (
          <Radio.Group
            aria-label={t('columns.field.view')}
            optionType="button"
            value={view}
            options={views.map((value) => ({ value, label: t(`columns.view.${value}`) }))}
            onChange={({ target }) => editor.open({ view: target.value as View })}
          />
        )}
        <span className="muted layout-state">
          {query.data && t(`columns.${query.data.saved ? 'saved' : 'unsaved'}.${view}`)}
        </span>
        <Button
          disabled={!query.data?.saved && !draft.changed}
          onClick={query.data?.saved ? editor.reset : draft.discard}
        >
          {t('kit.reset')}
        </Button>
      </Flex>
      <Loaded query={{ data: draft.value, error: query.error, refetch: query.refetch }}>
        {(layout) => <LayoutRows columns={layout.columns} onChange={(columns) => draft.edit({ ...layout, columns })} />}
      </Loaded>
      <span className="muted">{t('columns.exportNote')}</span>
      {draft.failure && <Alert type="error" showIcon title={draft.failure.message} />}
    </Flex>
  );
}
