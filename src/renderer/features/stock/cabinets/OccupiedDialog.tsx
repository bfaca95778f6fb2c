import { Alert, Button, Flex } from 'antd';
import { useNavigate } from 'react-router-dom';
import type { SlotRow } from '@shared/stock/slots';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Dialog } from '@renderer/kit/Dialog';
import { useClose } from '@renderer/kit/page-context';
import { addressOf, type LinkedPage } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '@renderer/features/crib/links';
import { useEmptyingActions } from '@renderer/features/crib/slots/emptying-actions';

/** Unloads or collects what lies in the slots, and leads to whatever else keeps them occupied. */
export function EmptyingButtons({ slots, onChosen }: { slots: readonly SlotRow[]; onChosen: () => void }) {
  const t = useT();
  const navigate = useNavigate();
  const emptying = useEmptyingActions()(slots);

  function open(label: string, page: LinkedPage, concerns: (slot: SlotRow) => boolean): MaybeAction {
    const slot = slots.find(concerns);
    const run = () => void navigate(addressOf(page, { cabinetId: slot?.cabinetId }));
    return slot && { label, permission: page.permission, run };
  }
  const actions = [
    ...emptying,
    open(t('slot.toPlans'), cribLinks.plans, ({ planned }) => planned > 0),
    open(t('slot.toReturns'), cribLinks.returns, ({ state }) => state === 'blocked'),
    open(t('slot.toStorage'), cribLinks.storage, ({ purpose, held }) => purpose === 'holding' && held > 0),
    open(
      t('slot.toOrders'),
      cribLinks.workOrders,
      ({ purpose, held, reserved }) => reserved > 0 || (purpose === 'handover' && held > 0),
    ),
  ];

  const andDismiss = (action: MaybeAction): MaybeAction =>
    action && {
      ...action,
      run() {
        action.run();
        onChosen();
      },
    };
  return <ActionButtons actions={actions.map(andDismiss)} />;
}

interface Props {
  title: string;
  cause: string;
  hint?: string;
  slots: readonly SlotRow[];
}

export function OccupiedDialog({ title, cause, hint, slots }: Props) {
  const t = useT();
  const close = useClose();
  const footer = (
    <Flex gap={8} justify="end">
      <Button onClick={close}>{t('common.cancel')}</Button>
      <EmptyingButtons slots={slots} onChosen={close} />
    </Flex>
  );
  return (
    <Dialog title={title} width={600} footer={footer}>
      <Alert type="warning" showIcon title={cause} description={hint} />
    </Dialog>
  );
}
