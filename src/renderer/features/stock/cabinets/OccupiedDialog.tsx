import { Alert, Button, Flex } from 'antd';
import { useNavigate } from 'react-router-dom';
import type { SlotRow } from '@shared/stock/slots';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Dialog } from '@renderer/kit/Dialog';
import { useExtensions, type PageKey } from '@renderer/kit/module';
import { useClose, usePage, type Show } from '@renderer/kit/page-context';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { unloadAction } from '../stores/UnloadDialog';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** Further ways to empty slots that stand in the way of a change. */
    emptyingActions: (slots: readonly SlotRow[], show: Show) => MaybeAction[];
  }
}

/** Unloads or collects what lies in the slots, and leads to whatever else keeps them occupied. */
export function EmptyingButtons({ slots, onChosen }: { slots: readonly SlotRow[]; onChosen: () => void }) {
  const t = useT();
  const navigate = useNavigate();
  const { show } = usePage();
  const added = useExtensions('emptyingActions');
  if (!added) return null;

  function open(label: string, page: PageKey, concerns: (slot: SlotRow) => boolean): MaybeAction {
    const slot = slots.find(concerns);
    const run = () => void navigate(addressOf(page, { cabinetId: slot?.cabinetId }));
    return slot && { label, permission: pagePermission(page), run };
  }
  const actions = [
    unloadAction(slots, show),
    ...added.flatMap((actionsOf) => actionsOf(slots, show)),
    open(t('slot.toPlans'), 'fills', ({ planned }) => planned > 0),
    open(t('slot.toReturns'), 'returns', ({ state }) => state === 'blocked'),
    open(t('slot.toStorage'), 'storage', ({ purpose, held }) => purpose === 'holding' && held > 0),
    open(
      t('slot.toOrders'),
      'cabinetOrders',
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
