import { Flex, Select } from 'antd';
import { useState, type ReactNode } from 'react';
import { productTitle } from '@shared/catalogue/products';
import { maxPageSize } from '@shared/core/api/list';
import { issuingPermissions, tools } from '@shared/crib/tools';
import { whereIs, type PileRow } from '@shared/stock/piles';
import { stores } from '@shared/stock/stores';
import { toolConditions } from '@shared/stock/tool-flow';
import { lookups } from '@shared/system/lookups';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { byWords } from '@renderer/kit/inputs/ChoiceSelect';
import type { Extensions } from '@renderer/kit/module';
import { useAccount } from '@renderer/state/account';
import { translate, useT } from '@renderer/state/i18n';
import { PileLead, PileName } from '@renderer/features/stock/ledger/piles';
import { wearText } from '@renderer/features/stock/ledger/wear';
import { pileAllows } from '@renderer/features/stock/stores/pile-actions';
import { WithFreshData } from '@renderer/features/stock/stores/WithFreshData';
import { loseAction } from '../approvals/losses';
import { purposeFields } from '../counter/purpose-fields';
import { useAsksWear } from '../counter/return-choices';
import { underLimits } from '../override/stops';

/** Hands unused tools from a storeroom over the counter. It takes all of `issuingPermissions`. */
function IssueDialog({ pile, lead }: { pile: PileRow; lead?: ReactNode }) {
  const t = useT();
  const { user } = useAccount();
  const asksWear = useAsksWear();
  const { productId, placeId, condition, code } = pile;
  return (
    <DialogForm
      compact
      route={tools.issue}
      {...underLimits}
      title={t('tool.issue')}
      okText={t('action.take')}
      lead={lead ?? <PileLead pile={pile} />}
      initial={{ storeroomId: placeId ?? undefined, productId, condition, quantity: 1, codes: code ? [code] : null }}
      fields={(field, values) => [
        field.picker('userId', lookups.users, { placeholder: user.nickName }),
        !code && field.number('quantity'),
        asksWear && pile.consumable && field.flag('replacesBroken'),
        ...purposeFields(field, values),
      ]}
      success={({ tools: taken, place }) => t('tool.taken', { count: taken.length, place })}
    />
  );
}

/** The same for a product, from whichever of its piles in the storerooms is chosen. */
export function IssueProductDialog({ productId }: { productId: number }) {
  const t = useT();
  const [chosenId, choose] = useState<number>();
  const title = t('tool.issue');

  function form(piles: readonly PileRow[]) {
    const pile = piles.find(({ id }) => id === chosenId) ?? piles.find(({ wear }) => wear === 'good') ?? piles[0];
    if (!pile)
      return (
        <Dialog title={title} footer={null}>
          {t('productPage.noneToIssue')}
        </Dialog>
      );
    const options = piles.map((one) => ({
      value: one.id,
      label: [
        whereIs(one),
        wearText(one, t) || t(toolConditions.label(one.condition)),
        one.code ?? t('stores.has', { quantity: one.quantity }),
      ].join(' · '),
    }));
    const lead = piles.length > 1 && (
      <Flex vertical gap={8}>
        <strong>{productTitle(pile)}</strong>
        <Select
          aria-label={t('productPage.field.placeName')}
          showSearch={byWords}
          options={options}
          value={pile.id}
          onChange={choose}
        />
      </Flex>
    );
    return <IssueDialog key={pile.id} pile={pile} lead={lead || <PileName pile={pile} />} />;
  }

  return (
    <WithFreshData title={title} route={stores.list} input={{ productId, pageSize: maxPageSize }}>
      {(_, first) => form(first.rows.filter((pile) => pileAllows(pile, 'take')))}
    </WithFreshData>
  );
}

export const pileActions: Extensions['pileActions'] = (pile, show, can) => [
  issuingPermissions.every(can) &&
    pileAllows(pile, 'take') && { label: translate('action.take'), run: () => show(<IssueDialog pile={pile} />) },
  pileAllows(pile, 'lose') && loseAction(pile, show),
];
