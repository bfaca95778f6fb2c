import { Select } from 'antd';
import type { Received } from '@shared/core/api/route';
import { loading } from '@shared/stock/loading';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PileName } from '../ledger/PileQuantities';
import { Prepared } from './Prepared';

type Targets = Received<typeof loading.targets>;

/** Loads one of the slots that are bound to a storeroom pile's product. */
export function LoadPileDialog({ pile }: { pile: PileRow }) {
  const t = useT();
  const { placeId: storeroomId, condition, codes } = pileOf(pile);
  const suited = (targets: Targets) =>
    pile.status === 'prefill' ? targets.filter(({ planStoreroomId }) => planStoreroomId === storeroomId) : targets;

  function form(targets: Targets, [likeliest]: Targets) {
    const quantity = likeliest && Math.min(pile.quantity, likeliest.planned || likeliest.room);
    const options = targets.map((slot) => ({
      value: slot.id,
      label: t(slot.planned > 0 ? 'plan.slotAwaiting' : 'plan.slotLine', slot as Omit<typeof slot, 'planStoreroomId'>),
    }));
    return (
      <DialogForm
        compact
        route={loading.load}
        title={t('action.load')}
        okText={t('action.load')}
        lead={<PileName pile={pile} />}
        initial={{ slotId: likeliest?.id, quantity, storeroomId, condition, codes }}
        fields={(field, { slotId }) => {
          const room = targets.find(({ id }) => id === slotId)?.room;
          return [
            field.custom(
              'slotId',
              <Select showSearch={{ optionFilterProp: 'label' }} popupMatchSelectWidth={false} options={options} />,
              { hint: targets.length === 0 ? t('stores.noSlotWithRoom') : undefined },
            ),
            field.number('quantity', { disabled: !!codes, hint: room ? t('plan.room', { room }) : undefined }),
          ];
        }}
        success={({ tools, place }) => t('plan.loadedInto', { count: tools.length, place })}
      />
    );
  }

  return (
    <Prepared title={t('action.load')} route={loading.targets} input={{ id: pile.productId }}>
      {(targets, first) => form(suited(targets), suited(first))}
    </Prepared>
  );
}
