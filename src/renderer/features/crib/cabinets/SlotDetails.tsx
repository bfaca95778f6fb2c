import { Fragment } from 'react';
import { slotStates, type SlotRow } from '@shared/crib/slots';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Panel } from '@renderer/kit/Panel';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { useSlotActions } from './slot-actions';

const stockFacts = [
  'productName',
  'specification',
  'onHand',
  'maxQty',
  'threshold',
  'orgName',
  'occupantName',
] as const;
const otherFacts = ['held', 'maxQty', 'orgName', 'occupantName'] as const;

/** The selected slots and what can be done with them. */
export function SlotDetails({ slots }: { slots: readonly SlotRow[] }) {
  const t = useT();
  const actions = useSlotActions()(slots);
  const only = slots.length === 1 ? slots[0] : undefined;
  const title = only
    ? t('slot.one', { position: only.position })
    : slots.length > 0
      ? t('slot.several', { count: slots.length })
      : t('slot.title');

  return (
    <Panel className="slot-details" title={title} extra={only && <StatusTag choices={slotStates} value={only.state} />}>
      {slots.length === 0 && <p className="muted">{t('slot.selectHint')}</p>}
      {only && only.maxQty > 0 && (
        <dl className="slot-facts">
          {(only.productId ? stockFacts : otherFacts)
            .filter((name) => only[name] !== null)
            .map((name) => (
              <Fragment key={name}>
                <dt>{t.field('slot', name)}</dt>
                <dd>{only[name]}</dd>
              </Fragment>
            ))}
        </dl>
      )}
      <ActionButtons actions={actions} />
    </Panel>
  );
}
