import { DownOutlined, StarFilled } from '@ant-design/icons';
import { Link } from 'react-router-dom';
import { savedViews, type SavedView } from '@shared/system/saved-views';
import { useRead } from '../../api/queries';
import { useT } from '../../state/i18n';
import { PageDropdown } from '../PageDropdown';
import { command, useRunner, type Action } from '../actions/action';
import { useAddress } from '../address';
import { DialogForm } from '../form/DialogForm';
import { usePage, usePageLocation } from '../page-context';
import './saved-views.css';

export const addressOfView = ({ page, search }: SavedView) => (search ? `${page}?${search}` : page);

/** Those of every page. There are none on another backend. */
export const useSavedViews = () => useRead(savedViews.list, {}, { quiet: true }).data ?? [];

function inOrder(search: string) {
  const params = new URLSearchParams(search);
  params.sort();
  return params.toString();
}

function RenameDialog({ view: { id, name } }: { view: SavedView }) {
  const t = useT();
  return (
    <DialogForm
      compact
      shortLabels
      route={savedViews.rename}
      title={t('savedView.rename')}
      initial={{ id, name }}
      fields={(field) => [field.text('name')]}
    />
  );
}

function Chip({ view }: { view: SavedView }) {
  const t = useT();
  const { show } = usePage();
  const { start } = useRunner();
  const { id, name } = view;
  const search = useAddress().params.toString();
  const isShown = inOrder(search) === inOrder(view.search);

  const replacing = { disabled: isShown, confirm: t('savedView.replaceQuestion', { name }) };
  const removing = { danger: true, confirm: t('savedView.deleteQuestion', { name }), success: t('kit.deleted') };
  const actions: Action[] = [
    command(t('savedView.replace'), savedViews.replace, { id, search }, replacing),
    { label: t('savedView.rename'), run: () => show(<RenameDialog view={view} />) },
    command(t('action.remove'), savedViews.remove, { id }, removing),
  ];
  const items = actions.map((action) => {
    const { label, danger, disabled } = action;
    return { key: label, label, danger, disabled, onClick: () => start(action) };
  });

  return (
    <span className="saved-view" data-current={isShown}>
      <Link to={addressOfView(view)} aria-current={isShown}>
        {name}
      </Link>
      <PageDropdown menu={{ items }}>
        <button type="button" aria-label={t('savedView.change', { name })}>
          <DownOutlined aria-hidden />
        </button>
      </PageDropdown>
    </span>
  );
}

/** The row of the views that the user has saved of this page. Without any it is not there. */
export function SavedViews() {
  const t = useT();
  const { pathname } = usePageLocation();
  const views = useSavedViews().filter(({ page }) => page === pathname);
  return (
    views.length > 0 && (
      <nav className="saved-views" aria-label={t('savedView.title')}>
        <StarFilled aria-hidden className="muted" title={t('savedView.title')} />
        {views.map((view) => (
          <Chip key={view.id} view={view} />
        ))}
      </nav>
    )
  );
}
