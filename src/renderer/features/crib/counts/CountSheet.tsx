import { HistoryOutlined, SwapOutlined } from '@ant-design/icons';
import { Button, Empty, Flex, Input, Tooltip } from 'antd';
import { useEffect, useRef, useState, type ComponentRef, type ReactNode } from 'react';
import { counts, lineResults, type Count, type CountLine, type LineResult } from '@shared/crib/counts';
import { toolActions } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import { ChoiceSelect } from '@renderer/kit/inputs/ChoiceSelect';
import { useStrayScans } from '@renderer/kit/inputs/use-stray-scans';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Pager } from '@renderer/kit/list/Pager';
import { useColumns } from '@renderer/kit/list/use-columns';
import { Failure } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { MissingCodesDialog, signed } from './count-actions';
import { CountInput, type HoldUnsaved } from './CountInput';

interface Props {
  count: Count;
  holdUnsaved: HoldUnsaved;
  /** Beside the search box. */
  children: ReactNode;
}

/** A figure from a paper sheet is typed later than it was counted, and is wrong if stock moved in between. */
function Book({ line: { book, movedAt, lateEntries } }: { line: CountLine }) {
  const t = useT();
  const warning = movedAt && t('count.movedSince', { at: movedAt });
  const late = lateEntries.map(({ action, change, occurredAt: at }) =>
    t('count.lateEntry', { action: t(toolActions.label(action)), change: signed(change), at }),
  );
  return (
    <Flex gap={8} justify="end">
      {late.length > 0 && (
        <Tooltip title={<div style={{ whiteSpace: 'pre-line' }}>{late.join('\n')}</div>}>
          <HistoryOutlined aria-label={late.join(' ')} />
        </Tooltip>
      )}
      {warning && (
        <Tooltip title={warning}>
          <SwapOutlined aria-label={warning} />
        </Tooltip>
      )}
      {book ?? '-'}
    </Flex>
  );
}

/** A dialog above the sheet keeps its scans for itself. */
function useFocusInDialog() {
  const [inDialog, setInDialog] = useState(false);
  useEffect(() => {
    const follow = () => setInDialog(!!document.activeElement?.closest('.ant-modal-root'));
    document.addEventListener('focusin', follow);
    return () => document.removeEventListener('focusin', follow);
  }, []);
  return inDialog;
}

export function CountSheet({ count, holdUnsaved, children }: Props) {
  const t = useT();
  const { show } = usePage();
  const editable = useCan()(counts.enter.permission) && count.status === 'counting';
  const [view, setView] = useState<{ pageNum: number; pageSize: number; keyword?: string; result?: LineResult }>({
    pageNum: 1,
    pageSize: 50,
  });
  const query = useRead(counts.lines, { countId: count.id, ...view }, { keepPrevious: true });
  const { rows = [], total = 0 } = query.data ?? {};
  const columns = useColumns(counts.lines).shown.filter(({ key }) => key !== 'position' || count.place === 'cabinet');

  const anyMoved = rows.some(({ movedAt }) => movedAt);
  const anyLate = rows.some(({ lateEntries }) => lateEntries.length > 0);

  const search = useRef<ComponentRef<typeof Input.Search>>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const inputs = () => [...(sheet.current?.querySelectorAll<HTMLInputElement>('.count-input input') ?? [])];
  // After a change of page or filter, the first blank line takes the focus.
  const arrived = query.isSuccess && !query.isPlaceholderData && view;
  useEffect(() => {
    const timer = setTimeout(() => arrived && (inputs().find(({ value }) => !value) ?? inputs()[0])?.focus(), 100);
    return () => clearTimeout(timer);
  }, [arrived]);

  const [typed, setTyped] = useState('');
  const inDialog = useFocusInDialog();
  useStrayScans(
    ({ text, erase }) => {
      erase();
      // Leaving the field saves a figure that was typed before the scan.
      search.current?.focus();
      const keyword = text.slice(0, 100);
      setTyped(keyword);
      setView({ ...view, pageNum: 1, keyword });
    },
    useShowing() && count.place === 'storeroom' && !inDialog,
  );

  function step(from: HTMLInputElement, by: number) {
    const next = inputs()[inputs().indexOf(from) + by];
    if (next) next.focus();
    // Under a filter, counted lines leave the page and others move up into it.
    else if (by > 0 && !view.result && view.pageNum * view.pageSize < total)
      setView({ ...view, pageNum: view.pageNum + 1 });
  }

  const result = (line: CountLine) =>
    editable && line.bookCodes.length > 0 ? (
      <Button
        size="small"
        danger={line.missingCodes.length === 0}
        onClick={() => show(<MissingCodesDialog line={line} />)}
      >
        {t(line.missingCodes.length === 0 ? 'count.whichOnes' : 'count.named')}
      </Button>
    ) : (
      <StatusTag choices={lineResults} value={line.result} />
    );

  return (
    <Flex ref={sheet} vertical gap={8}>
      <Flex gap={12} align="center" wrap>
        <Input.Search
          ref={search}
          allowClear
          maxLength={100}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          style={{ width: 230 }}
          placeholder={t(count.place === 'cabinet' ? 'count.search' : 'count.searchBins')}
          aria-label={t(count.place === 'cabinet' ? 'count.search' : 'count.searchBins')}
          onSearch={(keyword) => setView({ ...view, pageNum: 1, keyword })}
        />
        <ChoiceSelect
          allowClear
          style={{ width: 140 }}
          placeholder={t('kit.all')}
          aria-label={t('count.field.result')}
          choices={lineResults}
          value={view.result}
          onChange={(chosen?: LineResult) => setView({ ...view, pageNum: 1, result: chosen })}
        />
        {children}
      </Flex>
      {editable && <div className="muted">{t('count.keysHint')}</div>}
      {editable && rows.some(({ bins }) => bins) && <div className="muted">{t('count.binsHint')}</div>}
      {anyMoved && (
        <div className="muted">
          <SwapOutlined aria-hidden /> {t('count.movedHint')}
        </div>
      )}
      {anyLate && (
        <div className="muted">
          <HistoryOutlined aria-hidden /> {t('count.lateHint')}
        </div>
      )}
      <DataTable<CountLine>
        columns={columns}
        rows={rows}
        loading={query.isPending || query.isPlaceholderData}
        heightDifference={190 + 30 * (Number(anyMoved) + Number(anyLate) + Number(count.place === 'storeroom'))}
        cells={{
          ...(editable && { counted: (line) => <CountInput line={line} onStep={step} holdUnsaved={holdUnsaved} /> }),
          book: (line) => <Book line={line} />,
          difference: ({ difference }) => signed(difference),
          result,
        }}
        empty={
          query.error ? (
            <Failure message={query.error.message} onRetry={() => query.refetch()} />
          ) : (
            <Empty
              image={Empty.PRESENTED_IMAGE_SIMPLE}
              description={t(count.lines ? 'kit.noMatch' : 'count.noLines')}
            />
          )
        }
      />
      <Pager
        total={total}
        pageNum={view.pageNum}
        pageSize={view.pageSize}
        onChange={(pageNum, pageSize) => setView({ ...view, pageNum, pageSize })}
      />
    </Flex>
  );
}
