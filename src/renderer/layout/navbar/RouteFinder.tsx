import { ExportOutlined, SearchOutlined } from '@ant-design/icons';
import { Input, type InputRef } from 'antd';
import { useEffect, useId, useMemo, useState, type KeyboardEvent, type Ref } from 'react';
import { useT } from '../../state/i18n';
import type { NavItem } from '../routes';
import { destinationsOf, indexDestinations, longestPattern, type Destination } from './route-index';

interface Props {
  ref: Ref<InputRef>;
  navigation: NavItem[];
  onChoose: (path: string) => void;
}

type Search = (pattern: string) => Destination[];

const reveal = (option: HTMLElement | null) => void option?.scrollIntoView({ block: 'nearest' });

/** A search box over the menu's pages, worked by arrow keys and Enter. */
export function RouteFinder({ ref, navigation, onChoose }: Props) {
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
