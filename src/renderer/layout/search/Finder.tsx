import { ExportOutlined, LoadingOutlined, SearchOutlined } from '@ant-design/icons';
import { Input, type InputRef } from 'antd';
import { useEffect, useEffectEvent, useId, useState, type KeyboardEvent, type Ref } from 'react';
import { find, longestSearch } from '@shared/system/find';
import { useOpenScan } from '../../kit/found';
import { useStrayScans } from '../../kit/inputs/use-stray-scans';
import { useBackend } from '../../state/backend';
import { useT } from '../../state/i18n';
import type { RouteTable } from '../routes';
import { useResults, type Result } from './use-results';

interface Props {
  ref: Ref<InputRef>;
  routes: RouteTable;
  open: boolean;
  typed: string;
  setTyped: (text: string) => void;
  onDone: () => void;
}

const reveal = (option: HTMLElement | null) => void option?.scrollIntoView({ block: 'nearest' });

/** Safari ends the composition first, and marks the Enter that confirmed it by this code alone. */
const isForInputMethod = ({ nativeEvent }: KeyboardEvent) => nativeEvent.isComposing || nativeEvent.keyCode === 229;

/** A search box over pages and records, worked by arrow keys and Enter. */
export function Finder({ ref, routes, open, typed, setTyped, onDone }: Props) {
  const t = useT();
  const id = useId();
  const findsRecords = useBackend().has(find.search);
  const [composing, setComposing] = useState(false);
  const [steeredTo, steerTo] = useState<string>();
  const [entered, setEntered] = useState(false);
  const { groups, loading, failure } = useResults(routes, typed.trim());
  const results = groups.flatMap((group) => group.results);
  const active = results.find(({ key }) => key === steeredTo) ?? results[0];
  const idOf = (result: Result) => `${id}-${results.indexOf(result)}`;

  function choose(result: Result) {
    onDone();
    result.open();
  }

  // An Enter that comes before the answer waits for it. If the chosen line is then gone, nothing opens.
  const applyEnter = useEffectEvent(() => {
    setEntered(false);
    if (active && (steeredTo ?? active.key) === active.key) choose(active);
  });
  // oxlint-disable-next-line react/set-state-in-effect -- the answer arriving is the event that completes the key press
  useEffect(() => void (entered && !loading && applyEnter()), [entered, loading]);

  const openScan = useOpenScan();
  useStrayScans(({ text, erase, keep }) => {
    erase();
    return openScan(text, (kinds) => {
      // An unknown code, such as a delivery note's, is searched for. So is one with several meanings, to choose from.
      const searches = kinds.length !== 1 && !kinds.includes('person');
      (searches ? keep : onDone)();
      return searches;
    });
  }, open && findsRecords);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (isForInputMethod(event) || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) steerTo(active && results.at((results.indexOf(active) + step) % results.length)?.key);
    else if (active && !active.provisional) choose(active);
    else setEntered(true);
  }

  const option = (result: Result) => (
    <button
      key={result.key}
      id={idOf(result)}
      ref={result === active ? reveal : undefined}
      type="button"
      role="option"
      tabIndex={-1}
      data-look={result.look}
      aria-selected={result === active}
      onMouseMove={() => steerTo(result.key)}
      onClick={() => choose(result)}
    >
      <span>
        {result.title} {result.look === 'external' && <ExportOutlined aria-label={t('find.external')} />}
      </span>
      <small>{result.detail}</small>
    </button>
  );

  return (
    <>
      <Input
        ref={ref}
        size="large"
        role="combobox"
        aria-label={t(findsRecords ? 'find.box' : 'find.pagesOnly')}
        aria-expanded={!!active}
        aria-controls={id}
        aria-activedescendant={active && idOf(active)}
        autoComplete="off"
        maxLength={longestSearch}
        prefix={loading && typed ? <LoadingOutlined aria-hidden /> : <SearchOutlined aria-hidden />}
        placeholder={t(findsRecords ? 'find.placeholder' : 'find.pagesPlaceholder')}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          steerTo(undefined);
          setEntered(false);
        }}
        onCompositionStart={() => setComposing(true)}
        onCompositionEnd={() => setComposing(false)}
        onKeyDown={onKeyDown}
      />
      {failure && <output className="search-note muted">{t('find.failed', { cause: failure })}</output>}
      <div
        id={id}
        role="listbox"
        className="search-results"
        aria-label={t('find.results')}
        aria-busy={loading}
        hidden={!active}
      >
        {groups.map(({ title, results: lines, note }) => (
          <div key={title} role="group" aria-label={title}>
            <div className="search-heading muted" aria-hidden>
              {title} <span>{note}</span>
            </div>
            {lines.map(option)}
          </div>
        ))}
      </div>
      {!active && !loading && !composing && <output className="search-none muted">{t('find.none')}</output>}
      {findsRecords && !typed && <div className="search-note muted">{t('find.scanHint')}</div>}
    </>
  );
}
