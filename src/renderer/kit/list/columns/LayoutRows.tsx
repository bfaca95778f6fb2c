import { ArrowDownOutlined, ArrowUpOutlined, HolderOutlined } from '@ant-design/icons';
import { Button, Checkbox, InputNumber, Select } from 'antd';
import { useState } from 'react';
import { columnWidths, inPinOrder, pins } from '@shared/core/api/column-choices';
import type { Received } from '@shared/core/api/route';
import type { layouts } from '@shared/system/tables';
import { useT } from '../../../state/i18n';

type Entry = Received<typeof layouts.get>['columns'][number];

const steps = [
  { by: -1, label: 'columns.moveUp', icon: <ArrowUpOutlined aria-hidden /> },
  { by: 1, label: 'columns.moveDown', icon: <ArrowDownOutlined aria-hidden /> },
] as const;

/** A column moves among those that are pinned as it is. */
const canMove = (column?: Entry, to?: Entry) =>
  !!column && !!to && !column.locked && !to.locked && column.pin === to.pin;

export function LayoutRows({ columns, onChange }: { columns: Entry[]; onChange: (columns: Entry[]) => void }) {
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
