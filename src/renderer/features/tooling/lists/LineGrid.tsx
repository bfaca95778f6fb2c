import { DeleteOutlined } from '@ant-design/icons';
import { Button, Input } from 'antd';
import { useRef, type KeyboardEvent } from 'react';
import { products } from '@shared/catalogue/products';
import { readTNumber, tName } from '@shared/tooling/t-numbers';
import { toolLists } from '@shared/tooling/tool-lists';
import { call } from '@renderer/api/call';
import { formatNumber } from '@renderer/kit/format';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useT } from '@renderer/state/i18n';
import { isBlank, measuredFor, nextName, withBlank, withChange, type Draft, type LifeOf } from './drafts';

const columns = ['tNumber', 'productId', 'mounted', 'edges', 'piecesPerEdge', 'measured', 'note'] as const;
type Column = (typeof columns)[number];

interface GridProps {
  operation: string;
  drafts: readonly Draft[];
  lifeOf: LifeOf;
  update: (change: (drafts: readonly Draft[]) => Draft[]) => void;
  /** Keeps the list from being saved until this has ended. */
  hold: <T>(work: Promise<T>) => Promise<T>;
}

/** What can be told while typing, and then what the server has said. */
function useProblems(draft: Draft, { drafts, operation }: GridProps): Partial<Record<string, string>> {
  const t = useT();
  const { tNumber: typed, piecesPerEdge, refused } = draft;
  const number = readTNumber(typed);
  const first = drafts.find((one) => readTNumber(one.tNumber) === number);
  // On the way to T01, it is T and T0.
  const isUnread = !number && !/^\s*t?0*\s*$/i.test(typed);
  return {
    ...refused,
    ...(isUnread && { tNumber: t('toolList.error.tNumber', { typed }) }),
    ...(number && first !== draft && { tNumber: t('toolList.error.twice', { tNumber: tName(number), operation }) }),
    ...(piecesPerEdge === 0 && { piecesPerEdge: t('toolList.error.noLife') }),
  };
}

function LineRows({ draft, number, ...grid }: GridProps & { draft: Draft; number: number }) {
  const t = useT();
  const { drafts, lifeOf, update, hold } = grid;
  const { key, productId, title, lent } = draft;
  const row = useRef<HTMLTableRowElement>(null);
  const problems = useProblems(draft, grid);
  const measured = measuredFor(draft, drafts, lifeOf);
  const change = (changes: Partial<Draft>) => update((all) => withChange(all, key, changes, lifeOf));

  async function choose(chosen?: number) {
    if (chosen === productId) return;
    const forgotten = { title: undefined, lent: false, disabled: false, edges: undefined, piecesPerEdge: undefined };
    if (!chosen) return change({ ...forgotten, productId: undefined });
    const tNumber = draft.tNumber.trim() || nextName(drafts);
    change({ ...(productId && forgotten), productId: chosen, tNumber, mounted: draft.mounted ?? 1 });
    // After the picker has taken the focus back from its list.
    setTimeout(() => focusBox(row.current?.querySelector('[data-column=mounted] input')));
    const usual = await hold(call(toolLists.defaults, { productId: chosen })).catch(() => undefined);
    const isStill = (one: Draft) => one.key === key && one.productId === chosen;
    update((all) => all.map((one) => (isStill(one) ? { ...one, ...usual, edges: one.edges ?? usual?.edges } : one)));
    // A quick typist is in that box already, and means to replace its number.
    const edges = row.current?.querySelector<HTMLInputElement>('[data-column=edges] input');
    if (edges === document.activeElement && !edges?.value) setTimeout(() => edges?.select());
  }

  const box = (name: Column) => ({
    'aria-label': t('toolList.ofLine', { field: t(`toolList.field.${name}`), number }),
    'aria-invalid': !!problems[name],
    status: problems[name] ? ('error' as const) : undefined,
  });
  const count = (name: 'mounted' | 'edges' | 'piecesPerEdge') =>
    lent && name !== 'mounted' && !problems[name] ? (
      <span className="muted">{name === 'edges' ? '-' : t('toolList.lent')}</span>
    ) : (
      <NumberInput {...box(name)} min={1} value={draft[name]} onChange={(value) => change({ [name]: value })} />
    );
  const station = readTNumber(draft.tNumber);
  const cells = {
    tNumber: (
      <Input
        {...box('tNumber')}
        autoComplete="off"
        maxLength={20}
        placeholder={nextName(drafts)}
        value={draft.tNumber}
        onChange={({ target }) => change({ tNumber: target.value })}
        onBlur={() => station && tName(station) !== draft.tNumber && change({ tNumber: tName(station) })}
      />
    ),
    productId: (
      <Picker
        aria-label={box('productId')['aria-label']}
        from={products.options}
        allowClear={false}
        placeholder={t('toolList.findProduct')}
        known={productId && title ? { value: productId, label: title } : undefined}
        value={productId}
        onChange={(id) => void choose(typeof id === 'number' ? id : undefined)}
      />
    ),
    mounted: count('mounted'),
    edges: count('edges'),
    piecesPerEdge: count('piecesPerEdge'),
    measured: measured && (
      <Button
        type="link"
        size="small"
        title={t('toolList.useMeasured')}
        disabled={measured.perEdge === draft.piecesPerEdge}
        onClick={() => change({ piecesPerEdge: measured.perEdge })}
      >
        {t('toolList.measured', { life: formatNumber(measured.perEdge), tools: measured.tools })}
      </Button>
    ),
    note: (
      <Input
        {...box('note')}
        autoComplete="off"
        maxLength={200}
        value={draft.note}
        onChange={({ target }) => change({ note: target.value })}
      />
    ),
  };
  const messages = Object.values(problems);
  return (
    <tbody>
      <tr ref={row} data-chosen={productId}>
        {columns.map((name) => (
          <td key={name} data-column={name}>
            {cells[name]}
          </td>
        ))}
        <td>
          {!isBlank(draft) && (
            <Button
              type="text"
              danger
              icon={<DeleteOutlined aria-hidden />}
              aria-label={t('toolList.remove', { number })}
              onClick={() => update((all) => withBlank(all.filter((one) => one.key !== key)))}
            />
          )}
        </td>
      </tr>
      {(messages.length > 0 || draft.disabled) && (
        <tr className="tool-remarks">
          <td colSpan={columns.length + 1}>
            {messages.map((message) => (
              <div key={message} role="alert">
                {message}
              </div>
            ))}
            {draft.disabled && !problems.productId && <div className="muted">{t('toolList.isDisabled')}</div>}
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** With its text selected, so that typing replaces it. */
function focusBox(box?: Element | null) {
  if (!(box instanceof HTMLInputElement)) return;
  box.focus();
  box.select();
}

/** Enter goes to the next box, past the notes. In a product's box it chooses, unless there is a product already. */
function moveOnEnter(event: KeyboardEvent<HTMLElement>) {
  const { key, target, currentTarget, nativeEvent } = event;
  if (key !== 'Enter' || nativeEvent.isComposing || event.ctrlKey || !(target instanceof HTMLInputElement)) return;
  const isChoosing = target.ariaExpanded === 'true' || !!target.value || !target.closest('[data-chosen]');
  if (target.role === 'combobox' && isChoosing) return;
  event.preventDefault();
  event.stopPropagation();
  const boxes = [...currentTarget.querySelectorAll('input')];
  focusBox(boxes.slice(boxes.indexOf(target) + 1).find((box) => !box.closest('[data-column=note]')));
}

/** One operation's lines. */
export function LineGrid(grid: GridProps) {
  const t = useT();
  const isMeasured = grid.drafts.some((draft) => measuredFor(draft, grid.drafts, grid.lifeOf));
  return (
    <table className="tool-grid" onKeyDownCapture={moveOnEnter}>
      <thead>
        <tr>
          {columns.map((name) =>
            name === 'measured' && !isMeasured ? (
              <td key={name} className="tool-unused" />
            ) : (
              <th key={name} data-column={name}>
                {t(`toolList.field.${name}`)}
              </th>
            ),
          )}
          <td />
        </tr>
      </thead>
      {grid.drafts.map((draft, index) => (
        <LineRows key={draft.key} {...grid} draft={draft} number={index + 1} />
      ))}
    </table>
  );
}
