import { ArrowDownOutlined, ArrowUpOutlined, HolderOutlined } from '@ant-design/icons';
import { Alert, Button, Checkbox, Flex, InputNumber, Radio, Select } from 'antd';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { columnWidths, inPinOrder, pins } from '@shared/core/api/column-choices';
import type { Received } from '@shared/core/api/route';
import { layouts, views, type View } from '@shared/system/tables';
import { submit, useRead } from '../../../api/queries';
import { useCan } from '../../../state/account';
import { useT } from '../../../state/i18n';
import { Dialog } from '../../Dialog';
import { Loaded } from '../../Loaded';
import { useClose } from '../../page-context';
import { useConfirm } from '../../use-confirm';
import { useDraft } from './use-draft';
import './columns.css';

/** The column editor's behaviour, for the dialog and the page alike. */
export function useLayoutEditor(initial: { tableId: number; view?: View }) {
  const t = useT();
  const confirm = useConfirm();
  const [target, setTarget] = useState({ tableId: initial.tableId, view: initial.view ?? 'me' });
  const query = useRead(layouts.get, target, { quiet: true });
  const draft = useDraft(query);
  const layout = draft.value;

  /** Asks first if that would lose changes. */
  function leave(next: () => void) {
    const go = () => {
      draft.discard();
      next();
    };
    if (!draft.changed) return go();
    confirm({
      title: t('kit.discardQuestion'),
      okText: t('kit.discard'),
      cancelText: t('kit.keepEditing'),
      onOk: go,
    });
  }

  const save = async () =>
    !!layout && draft.send(() => submit(layouts.edit, { ...layout, ...target }, { quiet: true }), t('kit.edited'));

  const reset = () =>
    confirm({
      title: t(`columns.resetQuestion.${target.view}`),
      onOk: async () =>
        void (await draft.send(() => submit(layouts.reset, target, { quiet: true }), t('columns.wasReset'))),
    });

  const open = (change: Partial<typeof target>) => leave(() => setTarget({ ...target, ...change }));
  return { ...target, query, draft, open, leave, save, reset };
}

type LayoutEditing = ReturnType<typeof useLayoutEditor>;

type Entry = Received<typeof layouts.get>['columns'][number];

const steps = [
  { by: -1, label: 'columns.moveUp', icon: <ArrowUpOutlined aria-hidden /> },
  { by: 1, label: 'columns.moveDown', icon: <ArrowDownOutlined aria-hidden /> },
] as const;

/** A column moves among those that are pinned as it is. */
const canMove = (column?: Entry, to?: Entry) =>
  !!column && !!to && !column.locked && !to.locked && column.pin === to.pin;

function LayoutRows({ columns, onChange }: { columns: Entry[]; onChange: (columns: Entry[]) => void }) {
  const t = useT();
  const [dragged, setDragged] = useState<Entry>();
  const [announcement, setAnnouncement] = useState('');
  const shownCount = columns.filter(({ visible }) => visible).length;

  const change = (column: Entry, changes: Partial<Entry>) =>
    onChange(inPinOrder(columns.map((other) => (other === column ? { ...column, ...changes } : other))));

  function move(column: Entry | undefined, to: number) {
    if (!column || !canMove(column, columns[to])) return;
    onChange(columns.filter(({ key }) => key !== column.key).toSpliced(to, 0, column));
    setAnnouncement(t('columns.moved', { column: column.label, position: to + 1, total: columns.length }));
  }

  return (
    <div className="column-grid layout-rows">
      <table>
        <thead>
          <tr>
            <th>{t('columns.field.visible')}</th>
            <th>{t('columns.field.width')}</th>
            <th>{t('columns.field.pin')}</th>
            <th>{t('columns.order')}</th>
          </tr>
        </thead>
        <tbody>
          {columns.map((column, index) => {
            const { key, label, visible, locked } = column;
            return (
              <tr
                key={key}
                data-dragged={dragged?.key === key}
                onDragOver={(event) => canMove(dragged, column) && event.preventDefault()}
                onDrop={(event) => {
                  event.preventDefault();
                  move(dragged, index);
                }}
              >
                <td
                  draggable={!locked}
                  onDragStart={({ dataTransfer }) => {
                    dataTransfer.setData('text/plain', label);
                    setDragged(column);
                  }}
                  onDragEnd={() => setDragged(undefined)}
                >
                  <HolderOutlined aria-hidden className="layout-handle" />
                  <Checkbox
                    checked={visible}
                    disabled={locked || (visible && shownCount === 1)}
                    onChange={({ target }) => change(column, { visible: target.checked })}
                  >
                    {label}
                  </Checkbox>
                </td>
                <td>
                  <InputNumber
                    {...columnWidths}
                    aria-label={t('columns.widthOf', { column: label })}
                    size="small"
                    step={10}
                    precision={0}
                    value={column.width}
                    onChange={(width) => width !== null && change(column, { width: Math.round(width) })}
                  />
                </td>
                <td>
                  <Select
                    aria-label={t('columns.pinOf', { column: label })}
                    size="small"
                    value={column.pin}
                    options={pins
                      .filter((pin) => !locked || pin !== 'end')
                      .map((value) => ({ value, label: t(`columns.pin.${value}`) }))}
                    onChange={(pin) => change(column, { pin })}
                  />
                </td>
                <td>
                  {steps.map(({ by, label: name, icon }) => (
                    // Not `disabled`, which would drop the keyboard's focus when the column reaches an end.
                    <Button
                      key={by}
                      type="text"
                      size="small"
                      icon={icon}
                      aria-label={t(name, { column: label })}
                      aria-disabled={!canMove(column, columns[index + by])}
                      onClick={() => move(column, index + by)}
                    />
                  ))}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <span role="status" className="layout-announcement">
        {announcement}
      </span>
    </div>
  );
}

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

export function LayoutDialog(props: { tableId: number; view?: View }) {
  const t = useT();
  const close = useClose();
  const editor = useLayoutEditor(props);
  const { busy, changed } = editor.draft;
  return (
    <Dialog
      title={t('columns.title')}
      width={660}
      okText={t('columns.save')}
      footer={(buttons) => (
        <div className="layout-footer">
          <Link to="/production/equaccset" onClick={() => !changed && close()}>
            {t('columns.otherLists')}
          </Link>
          {buttons}
        </div>
      )}
      confirmLoading={busy}
      onOk={async () => (!changed || (await editor.save())) && close()}
      onCancel={() => editor.leave(close)}
    >
      <LayoutEditor editor={editor} />
    </Dialog>
  );
}
