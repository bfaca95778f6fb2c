// The way out when a change is refused because slots still hold or await tools.
import { App } from 'antd';
import type { ReactNode } from 'react';
import type { Route, Sent } from '@shared/core/api/route';
import { occupiedSlots } from '@shared/stock/slot-views';
import type { SlotRow } from '@shared/stock/slots';
import { ApiError } from '@renderer/api/error';
import { submit } from '@renderer/api/queries';
import { usePage } from '@renderer/kit/page-context';
import { EmptyingButtons, OccupiedDialog } from './OccupiedDialog';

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
