import { useState } from 'react';
import type { LotRow } from '@shared/production/lot-rows';
import { lots } from '@shared/production/lots';
import { call } from '@renderer/api/call';
import type { ApiError } from '@renderer/api/error';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { useT } from '@renderer/state/i18n';

/**
 * A form books on its lots as it showed them, so that two people cannot both book the same pieces. The one who comes
 * second is offered the new figures, and keeps what they typed.
 */
export function useShownLots(opened: readonly LotRow[]) {
  const t = useT();
  const [current, setCurrent] = useState<LotRow[]>([]);

  function remedy(refusal: ApiError, dismiss: () => void) {
    async function run() {
      setCurrent(await call(lots.current, { ids: opened.map(({ id }) => id) }));
      dismiss();
    }
    return (
      refusal.reply.error === 'production.error.lotChanged' && (
        <ActionButtons actions={[{ label: t('lot.showCurrent'), run }]} />
      )
    );
  }

  return { asShown: (lot: LotRow) => current.find(({ id }) => id === lot.id) ?? lot, remedy };
}
