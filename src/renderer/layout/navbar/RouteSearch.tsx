import { ExportOutlined, SearchOutlined } from '@ant-design/icons';
import { Input, Modal, type InputRef } from 'antd';
import { useEffect, useId, useMemo, useRef, useState, type KeyboardEvent, type Ref } from 'react';
import { useT } from '../../state/i18n';
import type { NavItem, RouteTable } from '../routes';
import { useOpenPage } from '../tabs/store';
import { IconButton } from './IconButton';

const longestPattern = 32;

interface Destination {
  path: string;
  title: string;
  /** The titles of the directories above it. */
  trail: readonly string[];
  external?: boolean;
}

const destinationsOf = (items: readonly NavItem[], trail: readonly string[] = []): Destination[] =>
  items.flatMap(({ path, title, external, children }) =>
    children ? destinationsOf(children, [...trail, title]) : [{ path, title, trail, external }],
  );

const isChinese = (text: string) => /\p{Script=Han}/u.test(text);

/** Gives the ways to type a title in Latin letters. The tables are large, so they load only for a Chinese menu. */
async function loadSpeller(titles: readonly string[]): Promise<(title: string) => string[]> {
  if (!titles.some(isChinese)) return () => [];
  const { pinyin } = await import('pinyin-pro');
  const plain = { toneType: 'none', separator: '', v: true } as const;
  return (title) => (isChinese(title) ? [pinyin(title, { ...plain, pattern: 'first' }), pinyin(title, plain)] : []);
}

/** A fuzzy search over titles and paths, best match first. */
async function indexDestinations(destinations: readonly Destination[]) {
  const [{ default: Fuse }, spell] = await Promise.all([
    import('fuse.js'),
    loadSpeller(destinations.map(({ title }) => title)),
  ]);
  const fuse = new Fuse(destinations, {
    threshold: 0.4,
    keys: [
      {
        name: 'title',
        weight: 0.7,
        getFn: ({ title, trail }) => [title, [...trail, title].join(' '), ...spell(title)],
      },
      { name: 'path', weight: 0.3 },
    ],
  });
  return (pattern: string) => fuse.search(pattern.slice(0, longestPattern)).map(({ item }) => item);
}

interface FinderProps {
  ref: Ref<InputRef>;
  navigation: NavItem[];
  onChoose: (path: string) => void;
}

type Search = (pattern: string) => Destination[];

const reveal = (option: HTMLElement | null) => void option?.scrollIntoView({ block: 'nearest' });

/** A search box over the menu's pages, worked by arrow keys and Enter. */
function RouteFinder({ ref, navigation, onChoose }: FinderProps) {
  const t = useT();
  const id = useId();
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(0);
  const [search, setSearch] = useState<Search>();
  const all = useMemo(() => destinationsOf(navigation), [navigation]);
  useEffect(() => {
    let current = true;
    indexDestinations(all).then((built) => current && setSearch(() => built), console.error);
    return () => void (current = false);
  }, [all]);

  const pattern = typed.trim().toLowerCase();
  // Until the index has loaded, and if it never does, a title still matches letter for letter.
  const found = (pattern ? search?.(pattern) : all) ?? all.filter(({ title }) => title.toLowerCase().includes(pattern));

  function onKeyDown(event: KeyboardEvent) {
    const chosen = found[active];
    if (event.nativeEvent.isComposing || !chosen) return;
    if (event.key === 'Enter') onChoose(chosen.path);
    else if (event.key === 'ArrowDown') setActive((active + 1) % found.length);
    else if (event.key === 'ArrowUp') setActive((active + found.length - 1) % found.length);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <Input
        ref={ref}
        size="large"
        role="combobox"
        aria-label={t('layout.search.title')}
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={found[active] && `${id}-${active}`}
        autoComplete="off"
        maxLength={longestPattern}
        prefix={<SearchOutlined aria-hidden />}
        placeholder={t('layout.search.placeholder')}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id={id} role="listbox" className="route-results" aria-label={t('layout.search.results')} hidden={!found[0]}>
        {found.map(({ path, title, trail, external }, index) => (
          <button
            key={[...trail, path].join()}
            id={`${id}-${index}`}
            ref={index === active ? reveal : undefined}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseMove={() => setActive(index)}
            onClick={() => onChoose(path)}
          >
            <span>
              {title} {external && <ExportOutlined aria-label={t('layout.search.external')} />}
            </span>
            <small>{trail.join(' / ')}</small>
          </button>
        ))}
      </div>
      {found.length === 0 && <output className="route-results-none muted">{t('layout.search.none')}</output>}
    </>
  );
}

export function RouteSearch({ routes }: { routes: RouteTable }) {
  const t = useT();
  const openPage = useOpenPage(routes);
  const [open, setOpen] = useState(false);
  const input = useRef<InputRef>(null);

  useEffect(() => {
    function onKeyDown(event: globalThis.KeyboardEvent) {
      // A browser's autofill sends key events that have no key.
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || !/^k$/i.test(event.key)) return;
      event.preventDefault();
      setOpen(true);
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);

  function choose(path: string) {
    setOpen(false);
    openPage(path);
  }

  return (
    <>
      <IconButton
        label={t('layout.search.title')}
        title={t('layout.search.hint')}
        aria-keyshortcuts="Control+K"
        icon={<SearchOutlined />}
        onClick={() => setOpen(true)}
      />
      {/* It opens without animation, so that the first letters typed after Ctrl+K are not lost. */}
      <Modal
        open={open}
        destroyOnHidden
        maskTransitionName=""
        onCancel={() => setOpen(false)}
        title={t('layout.search.title')}
        footer={null}
        transitionName=""
        afterOpenChange={(opened) => opened && input.current?.focus()}
      >
        <RouteFinder ref={input} navigation={routes.navigation} onChoose={choose} />
      </Modal>
    </>
  );
}
