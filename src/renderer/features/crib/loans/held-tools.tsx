import { storageKinds, tools, type Holding } from '@shared/crib/tools';
import { stockLookups } from '@shared/stock/lookups';
import { pileOf } from '@shared/stock/piles';
import { damageReasons, returnReasons, toolConditions } from '@shared/stock/tool-flow';
import { lookups } from '@shared/system/lookups';
import { useRead } from '@renderer/api/queries';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { NameIn } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PileLead } from '@renderer/features/stock/ledger/piles';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { WearTag } from '@renderer/features/stock/ledger/wear';
import { ReturnChoiceInput } from '../counter/ReturnChoiceInput';
import { fateOf, useWayBack } from '../counter/return-fields';

export function ReturnDialog({ holding }: { holding: Holding }) {
  const t = useT();
  const wayBack = useWayBack();
  const { holderId, productId, condition, code, quantity } = holding;
  return (
    <DialogForm
      compact
      route={tools.return}
      title={t('action.return')}
      okText={t('action.return')}
      lead={<PileLead pile={holding} />}
      initial={{ ...wayBack.initial, userId: holderId, ...(code ? { code } : { productId, condition, quantity }) }}
      fields={(field) => [
        !code && field.number('quantity', { required: true }),
        holding.lent
          ? field.choice('reason', returnReasons, { wide: true, only: damageReasons, hint: t('tool.lentReturnHint') })
          : field.custom('reason', <ReturnChoiceInput />, { wide: true, required: true }),
        ...wayBack.fields(field),
      ]}
      success={(back) =>
        t(fateOf(back) === 'unused' ? 'tool.shelved' : 'tool.returned', { count: back.tools.length, place: back.place })
      }
    />
  );
}

export function ParkDialog({ holding }: { holding: Holding }) {
  const t = useT();
  const can = useCan();
  const cabinets = useHasCabinets();
  const { holderId, productId, condition, code, quantity } = holding;
  return (
    <DialogForm
      compact
      route={tools.park}
      title={t('action.park')}
      okText={t('action.park')}
      lead={<PileLead pile={holding} />}
      initial={{ userId: holderId, storage: 'personal', ...(code ? { code } : { productId, condition, quantity }) }}
      fields={(field) => [
        !code && field.number('quantity', { required: true }),
        field.choice('storage', storageKinds, { hint: t('tool.storageHint') }),
        cabinets &&
          can(stockLookups.slots.parked) &&
          field.picker('slotId', stockLookups.slots.parked, { placeholder: t('tool.anySlot') }),
      ]}
      success={({ tools: parked, place }) => t('tool.parked', { count: parked.length, place })}
    />
  );
}

export function HandOverDialog({ holding }: { holding: Holding }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={tools.handOver}
      title={t('leaver.action.handOver')}
      okText={t('movement.action.handOver')}
      lead={<PileLead pile={holding} />}
      initial={pileOf(holding)}
      fields={(field) => [
        field.picker('userId', lookups.users, { label: t('leaver.colleague'), hint: t('tool.handOverHint') }),
        !holding.code && field.number('quantity'),
      ]}
      success={({ tools: passed, place }) => t('tool.handedOver', { count: passed.length, place })}
    />
  );
}

/** What the signed-in user holds, each with its way back. */
export function MyTools() {
  const t = useT();
  const { show } = usePage();
  return (
    <Panel title={t('tool.mine')}>
      <Loaded query={useRead(tools.mine, {})}>
        {(holdings) =>
          holdings.length === 0 ? (
            <p className="muted">{t('tool.noneHeld')}</p>
          ) : (
            <ul className="held-list">
              {holdings.map((holding) => (
                <li key={holding.id}>
                  <span>
                    <NameIn row={holding} field="productName" />
                    {` × ${holding.quantity} `}
                    {holding.condition !== 'new' && <StatusTag choices={toolConditions} value={holding.condition} />}
                    <WearTag of={holding} />
                    {holding.overdue && <ColourTag colour="red">{t('tool.overdue')}</ColourTag>}
                    <small className="muted">
                      {[holding.specification, holding.brandName, holding.code].filter(Boolean).join(' · ')}
                    </small>
                  </span>
                  {holding.claimed ? (
                    <ColourTag colour="orange">{t('tool.claimed')}</ColourTag>
                  ) : (
                    <RowActions
                      actions={[
                        { label: t('action.return'), run: () => show(<ReturnDialog holding={holding} />) },
                        {
                          label: t('action.park'),
                          permission: tools.park.permission,
                          run: () => show(<ParkDialog holding={holding} />),
                        },
                      ]}
                    />
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
