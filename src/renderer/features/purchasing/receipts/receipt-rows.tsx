// A receipt or a return as a row, in their list and on an order's page.
import { receiptKinds, type ReceiptRow } from '@shared/purchasing/receipts';
import { stores } from '@shared/stock/stores';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { Below } from '@renderer/kit/list/Cell';
import { usePage } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { translate, useT } from '@renderer/state/i18n';
import { MovementLink } from '@renderer/features/crib/ledger/drawer-links';
import { ReturnNoteDialog, SendBackReceiptDialog } from '@renderer/features/stock/stores/sending-back';

export const receiptCells = {
  occurredAt: ({ movementId, occurredAt }: ReceiptRow) => (
    <MovementLink id={movementId}>
      <span title={occurredAt}>{occurredAt.slice(0, 10)}</span>
    </MovementLink>
  ),
  kind: ({ kind, consigned }: ReceiptRow) => (
    <>
      <StatusTag choices={receiptKinds} value={kind} />
      {consigned && <Below value={translate('receipt.field.consigned')} />}
    </>
  ),
};

export function useReceiptActions() {
  const t = useT();
  const { show } = usePage();
  return ({ kind, movementId, returnable }: ReceiptRow): MaybeAction[] => [
    kind === 'receipt' &&
      returnable > 0 && {
        label: t('action.sendBack'),
        permission: stores.sendBack.permission,
        run: () => show(<SendBackReceiptDialog receiptId={movementId} />),
      },
    kind === 'return' && {
      label: t('receipt.note.title'),
      run: () => show(<ReturnNoteDialog movementId={movementId} />),
    },
  ];
}
