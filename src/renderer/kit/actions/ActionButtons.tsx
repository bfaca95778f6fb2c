import { DownOutlined } from '@ant-design/icons';
import { Button, Dropdown, Flex } from 'antd';
import { useContext } from 'react';
import { ShowingContext } from '../../api/queries';
import { useT } from '../../state/i18n';
import { usePermitted, useRunner, type Action, type MaybeAction } from './action';

function ActionButton({ action, inRow }: { action: Action; inRow?: boolean }) {
  const { busy, start } = useRunner();
  const { label, icon, primary, danger, disabled } = action;
  const look = inRow
    ? ({ type: 'link', size: 'small', style: { paddingInline: 4 } } as const)
    : ({ type: primary ? 'primary' : 'default' } as const);
  return (
    <Button
      {...look}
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

const mostInRow = 3;

/** Which of a row's actions show as links, and which go under "more". */
export const splitRowActions = (actions: Action[]) =>
  actions.length > mostInRow
    ? { shown: actions.slice(0, mostInRow - 1), more: actions.slice(mostInRow - 1) }
    : { shown: actions, more: [] };

export function RowActions({ actions }: { actions: readonly MaybeAction[] }) {
  const t = useT();
  const { busy, start } = useRunner();
  const showing = useContext(ShowingContext);
  const { shown, more } = splitRowActions(usePermitted(actions));
  const items = more.map((action) => ({
    key: action.label,
    label: action.label,
    danger: action.danger,
    disabled: action.disabled,
    onClick: () => start(action),
  }));
  return (
    <Flex gap={4}>
      {shown.map((action) => (
        <ActionButton key={action.label} action={action} inRow />
      ))}
      {/* The menu hangs outside the page, so it is taken down while another tab shows. */}
      {showing && items.length > 0 && (
        <Dropdown trigger={['click']} menu={{ items }}>
          <Button
            type="link"
            size="small"
            style={{ paddingInline: 4 }}
            loading={busy}
            icon={<DownOutlined aria-hidden />}
            iconPlacement="end"
          >
            {t('kit.more')}
          </Button>
        </Dropdown>
      )}
    </Flex>
  );
}
