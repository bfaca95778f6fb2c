// The way out when a change is refused because slots still hold or await tools.
import { Alert, App, Button, Flex } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Route, Sent } from '@shared/core/api/route';
import { occupiedSlots, type SlotRow } from '@shared/stock/slots';
import { ApiError } from '@renderer/api/error';
import { submit } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Dialog } from '@renderer/kit/Dialog';
import { useExtensions, type PageKey } from '@renderer/kit/module';
import { useClose, usePage, type Show } from '@renderer/kit/page-context';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { unloadAction } from '../stores/transfers';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** Further ways to empty slots that stand in the way of a change. */
    emptyingActions: (slots: readonly SlotRow[], show: Show) => MaybeAction[];
  }
}

/** Unloads or collects what lies in the slots, and leads to whatever else keeps them occupied. */
function EmptyingButtons({ slots, onChosen }: { slots: readonly SlotRow[]; onChosen: () => void }) {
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

function OccupiedDialog({ title, cause, hint, slots }: Props) {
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

function slotsIn({ reply }: ApiError): SlotRow[] | undefined {
  return occupiedSlots.safeParse(reply.data).success ? (reply.data as { slots: SlotRow[] }).slots : undefined;
}

/** For a form's `remedy`. */
export function offerToEmpty(refusal: ApiError, dismiss: () => void): ReactNode {
  const slots = slotsIn(refusal);
  return slots && <EmptyingButtons slots={slots} onChosen={dismiss} />;
}

/** The same offer, for a call that has no form. */
export function useUnlessOccupied() {
  const { message } = App.useApp();
  const { show } = usePage();

  return async <R extends Route>(
    route: R,
    input: Sent<R>,
    { success, ...texts }: { success: string; title: string; hint?: string },
  ) => {
    try {
      await submit(route, input, { quiet: true });
      message.success(success);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const slots = slotsIn(error);
      if (slots) show(<OccupiedDialog {...texts} cause={error.message} slots={slots} />);
      else if (!error.announced) message.error(error.message);
    }
  };
}
