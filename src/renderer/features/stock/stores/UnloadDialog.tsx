import { stockLookups } from '@shared/stock/lookups';
import type { SlotRow } from '@shared/stock/slots';
import { stores } from '@shared/stock/stores';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { Show } from '@renderer/kit/page-context';
import { translate, useT } from '@renderer/state/i18n';
import { WithStoreroom } from './Prepared';

const mostNamed = 8;

/** Moves the slots' unused tools to a storeroom, and drops their plans. */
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
