import { useNavigate } from 'react-router-dom';
import { hasWords } from '@shared/core/search-text';
import { find } from '@shared/system/find';
import { useFoundAddresses } from '../../kit/found';
import { addressOfView, useSavedViews } from '../../kit/saved-views/SavedViews';
import { useBackend } from '../../state/backend';
import { useT } from '../../state/i18n';
import type { Destination, RouteTable } from '../routes';
import { useOpenPage } from '../tabs/store';
import { usePageSearch } from './use-page-search';
import { useRecordSearch } from './use-record-search';

export interface Result {
  key: string;
  look: 'page' | 'external' | 'record' | 'more';
  title: string;
  detail?: string;
  /** The server's answer for the present text may replace it, or put a better one above it. */
  provisional: boolean;
  open: () => unknown;
}

interface Group {
  title: string;
  results: Result[];
  note?: string;
}

/** Beside records. */
const mostPages = 5;

/** The user's saved views that the text names, of the pages that they may still open. */
function useViewGroup({ destinations }: RouteTable, text: string): Group[] {
  const t = useT();
  const navigate = useNavigate();
  const results = useSavedViews().flatMap((view): Result | [] => {
    const page = destinations.find(({ path }) => path === view.page);
    if (!page || !text || !hasWords(view.name, text)) return [];
    const open = () => navigate(addressOfView(view));
    return { key: `view ${view.id}`, look: 'page', title: view.name, detail: page.title, provisional: false, open };
  });
  return results.length > 0 ? [{ title: t('savedView.title'), results: results.slice(0, mostPages) }] : [];
}

/** The saved views and pages that the text names, then the records by kind, and only failing both the pages that look like it. */
export function useResults(routes: RouteTable, text: string) {
  const t = useT();
  const navigate = useNavigate();
  const openPage = useOpenPage(routes);
  const { ofHit, ofAll } = useFoundAddresses();
  const pages = usePageSearch(routes.destinations, text);
  const viewGroups = useViewGroup(routes, text);
  const records = useRecordSearch(useBackend().has(find.search) ? text : '');
  const loading = records.loading || pages.loading;

  const recordGroups = records.groups.flatMap(({ kind, hits, more }): Group | [] => {
    const result = (look: Result['look'], address: string | undefined, title: string, detail?: string) =>
      address ? [{ key: address, look, title, detail, provisional: loading, open: () => navigate(address) }] : [];
    const listed = hits.flatMap((hit) => result('record', ofHit(kind, hit), hit.title, hit.detail));
    if (listed.length === 0) return [];
    const all = more ? result('more', ofAll(kind, records.text ?? text), t('find.more')) : [];
    const note = more && all.length === 0 ? t('find.narrow') : undefined;
    return { title: t(`find.kind.${kind}`), results: [...listed, ...all], note };
  });

  const asResult = (page: Destination): Result => ({
    key: [...page.trail, page.path].join(),
    look: page.external ? 'external' : 'page',
    title: page.title,
    detail: page.trail.join(' / '),
    provisional: loading && !pages.named.includes(page),
    open: () => openPage(page.path),
  });
  const shownPages = recordGroups.length > 0 ? pages.named.slice(0, mostPages) : [...pages.named, ...pages.alike];
  const pageGroups: Group[] =
    shownPages.length > 0 ? [{ title: t('find.pages'), results: shownPages.map(asResult) }] : [];
  return { groups: [...viewGroups, ...pageGroups, ...recordGroups], loading, failure: records.failure };
}
