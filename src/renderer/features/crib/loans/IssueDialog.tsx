import { issuingPermissions, tools } from '@shared/crib/tools';
import type { PileRow } from '@shared/stock/piles';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { Extensions } from '@renderer/kit/module';
import { useAccount } from '@renderer/state/account';
import { translate, useT } from '@renderer/state/i18n';
import { PileLead } from '@renderer/features/stock/ledger/piles';
import { pileAllows } from '@renderer/features/stock/stores/pile-actions';
import { loseAction } from '../approvals/losses';
import { purposeFields } from '../counter/purpose-fields';

/** Hands unused tools from a storeroom over the counter. It takes all of `issuingPermissions`. */
function IssueDialog({ pile }: { pile: PileRow }) {
  const t = useT();
  const { user } = useAccount();
  const { productId, placeId, condition, code } = pile;
  return (
    <DialogForm
      compact
      route={tools.issue}
      title={t('tool.issue')}
      okText={t('action.take')}
      lead={<PileLead pile={pile} />}
      initial={{ storeroomId: placeId ?? undefined, productId, condition, quantity: 1, codes: code ? [code] : null }}
      fields={(field, values) => [
        field.picker('userId', lookups.users, { placeholder: user.nickName }),
        !code && field.number('quantity'),
        ...purposeFields(field, values),
      ]}
      success={({ tools: taken, place }) => t('tool.taken', { count: taken.length, place })}
    />
  );
}

export const pileActions: Extensions['pileActions'] = (pile, show, can) => [
  issuingPermissions.every(can) &&
    pileAllows(pile, 'take') && { label: translate('action.take'), run: () => show(<IssueDialog pile={pile} />) },
  pileAllows(pile, 'lose') && loseAction(pile, show),
];
