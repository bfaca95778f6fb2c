import { DownOutlined, LoadingOutlined } from '@ant-design/icons';
import { Button, Flex } from 'antd';
import { useT } from '../../state/i18n';
import { PageDropdown } from '../PageDropdown';
import { deviceClass } from '../device';
import { usePermitted, useRunner, type Action, type MaybeAction } from './action';
import './row-actions.css';

function ActionButton({ action }: { action: Action }) {
  const { busy, start } = useRunner();
  const { label, icon, primary, danger, disabled } = action;
  return (
    <Button
      type={primary ? 'primary' : 'default'}
      icon={icon && <span aria-hidden>{icon}</span>}
      danger={danger}
      disabled={disabled}
      loading={busy}
      onClick={() => start(action)}
    >
      {label}
    </Button>
  );
}

/** A toolbar's buttons. Those that the user may not use are left out. */
export const ActionButtons = ({ actions }: { actions: readonly MaybeAction[] }) => (
  <Flex gap={8} wrap>
    {usePermitted(actions).map((action) => (
      <ActionButton key={action.label} action={action} />
    ))}
  </Flex>
);

/** A phone has room for one button beside a row. */
const mostInRow = deviceClass === 'phone' ? 1 : 3;

/** Which of a row's actions show as links, and which go under "more". */
export const splitRowActions = (actions: Action[]) =>
  actions.length > mostInRow
    ? { shown: actions.slice(0, mostInRow - 1), more: actions.slice(mostInRow - 1) }
    : { shown: actions, more: [] };

/** A plain button: a page of rows has sixty, and antd's would take as long to render as the rest of the table. */
function RowAction({ action }: { action: Action }) {
  const { busy, start } = useRunner();
  const { label, icon, danger, disabled } = action;
  return (
    <button type="button" data-danger={danger} disabled={disabled} aria-busy={busy} onClick={() => start(action)}>
      {busy ? <LoadingOutlined aria-hidden /> : icon && <span aria-hidden>{icon}</span>}
      {label}
    </button>
  );
}

function MoreActions({ actions }: { actions: readonly Action[] }) {
  const t = useT();
  const { busy, start } = useRunner();
  const items = actions.map((action) => ({
    key: action.label,
    label: action.label,
    danger: action.danger,
    disabled: action.disabled,
    onClick: () => start(action),
  }));
  return (
    <PageDropdown menu={{ items }}>
      <button type="button" aria-busy={busy}>
        {t('kit.more')}
        {busy ? <LoadingOutlined aria-hidden /> : <DownOutlined aria-hidden />}
      </button>
    </PageDropdown>
  );
}

export function RowActions({ actions }: { actions: readonly MaybeAction[] }) {
  const { shown, more } = splitRowActions(usePermitted(actions));
  return (
    <div className="row-actions">
      {shown.map((action) => (
        <RowAction key={action.label} action={action} />
      ))}
      {more.length > 0 && <MoreActions actions={more} />}
    </div>
  );
}
