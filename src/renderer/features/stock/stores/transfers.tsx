// The dialogs that move unused tools out of a storeroom or a slot.
import { Select, type SelectProps } from 'antd';
import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { slots, type SlotRow } from '@shared/stock/slots';
import { stores } from '@shared/stock/stores';
import { toolConditions } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ChoiceSelect } from '@renderer/kit/inputs/ChoiceSelect';
import type { Show } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { translate, useT } from '@renderer/state/i18n';
import { useHasCabinets } from '../ledger/use-has-cabinets';
import { PileQuantities } from '../ledger/piles';
import { useBackdateField } from '../ledger/posting';
import { WithStoreroom } from './WithFreshData';

export function TransferDialog({ piles }: { piles: readonly PileRow[] }) {
  const t = useT();
  const cabinets = useHasCabinets();
  const backdate = useBackdateField(t('stores.lateHint'));
  return (
    <DialogForm
      compact
      route={stores.transfer}
      title={t('action.transfer')}
      okText={t('action.transfer')}
      initial={{ piles: piles.map((pile) => pileOf(pile)) }}
      fields={(field) => [
        field.custom('piles', <PileQuantities rows={piles} />, { label: '' }),
        field.picker('storeroomId', stockLookups.storerooms, { label: t('stores.toStoreroom'), required: !cabinets }),
        cabinets && field.picker('slotId', stockLookups.slots.unused, { label: t('stores.toSlot') }),
        field.text('note'),
        backdate(field),
      ]}
      success={({ tools, place }) => t('stores.transferred', { count: tools.length, place })}
    />
  );
}

/** Offers the codes in a slot, if its product is marked. */
function CodesInSlot({ slotId, ...select }: SelectProps & { slotId: number }) {
  const { marked, tools = [] } = useRead(slots.contents, { id: slotId }, { quiet: true }).data ?? {};
  const options = marked ? tools.map(({ code }) => ({ value: code })) : [];
  return <Select {...select} mode="multiple" disabled={!marked && !select.value} options={options} />;
}

export function SlotTransferDialog() {
  const t = useT();
  const can = useCan();
  const backdate = useBackdateField(t('stores.lateHint'));
  const anyPiece = t('stores.anyPiece');
  return (
    <DialogForm
      compact
      route={stores.transferFromSlot}
      title={t('stores.fromSlot')}
      okText={t('action.transfer')}
      fields={(field, { fromSlotId }) => [
        field.picker('fromSlotId', stockLookups.slots.stock),
        field.number('quantity', { min: 1 }),
        field.custom('condition', <ChoiceSelect allowClear choices={toolConditions} placeholder={anyPiece} />),
        !!fromSlotId &&
          can(slots.contents) &&
          field.custom('codes', <CodesInSlot slotId={fromSlotId} placeholder={anyPiece} />),
        field.picker('storeroomId', stockLookups.storerooms, { label: t('stores.toStoreroom') }),
        field.picker('slotId', stockLookups.slots.unused, { label: t('stores.toSlot') }),
        field.text('note'),
        backdate(field),
      ]}
      success={({ tools, place }) => t('stores.transferred', { count: tools.length, place })}
    />
  );
}

const mostNamed = 8;

/** Moves the slots' unused tools to a storeroom, and drops their open fills. */
function UnloadDialog({ slots }: { slots: readonly SlotRow[] }) {
  const t = useT();
  const title = t('stores.unload');
  const total = (figure: 'held' | 'onHand' | 'planned') => slots.reduce((sum, slot) => sum + slot[figure], 0);
  const [unused, planned, others] = [total('onHand'), total('planned'), total('held') - total('onHand')];
  const concerned = slots.filter((slot) => slot.held + slot.planned > 0);
  const names = concerned.slice(0, mostNamed).map(({ cabinetName, position }) => `${cabinetName} ${position}`);
  if (concerned.length > mostNamed) names.push(t('stores.moreSlots', { count: concerned.length - mostNamed }));

  const lead = (
    <>
      <strong>{names.join(t('common.separator'))}</strong>
      {unused + planned === 0 && <div>{t('stores.error.nothingToUnload')}</div>}
      {unused > 0 && <div>{t('stores.unloadMoves', { count: unused })}</div>}
      {planned > 0 && <div>{t('stores.unloadDrops', { count: planned })}</div>}
      {others > 0 && <div className="muted">{t('stores.unloadLeaves', { count: others })}</div>}
    </>
  );
  return (
    <WithStoreroom optional title={title}>
      {(storeroomId) => (
        <DialogForm
          compact
          route={stores.unload}
          title={title}
          okText={title}
          lead={lead}
          initial={{ slotIds: slots.map(({ id }) => id), storeroomId }}
          fields={(field) => [
            field.picker('storeroomId', stockLookups.storerooms, { required: unused > 0 }),
            field.note('note'),
          ]}
          success={({ tools, place }) =>
            tools.length > 0 ? t('stores.transferred', { count: tools.length, place }) : t('plan.droppedDone')
          }
        />
      )}
    </WithStoreroom>
  );
}

/** For those of the slots that hold unused tools or await a fill. */
export function unloadAction(slots: readonly SlotRow[], show: Show): MaybeAction {
  const stocked = slots.filter(({ onHand, planned }) => onHand + planned > 0);
  const run = () => show(<UnloadDialog slots={stocked} />);
  return stocked.length > 0 && { label: translate('stores.unload'), permission: stores.unload.permission, run };
}
