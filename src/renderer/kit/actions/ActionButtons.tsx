import { Button, Flex } from 'antd';
import { usePermitted, useRunner, type Action, type MaybeAction } from './action';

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
