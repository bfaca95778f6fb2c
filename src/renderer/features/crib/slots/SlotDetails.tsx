import { Button } from 'antd';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { productTitle } from '@shared/catalogue/products';
import type { PileRow } from '@shared/stock/piles';
import { stores } from '@shared/stock/stores';
import { slotStates, slotViews, type ShownSlot } from '@shared/stock/slots';
import { toolConditions, toolStatuses } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Loaded } from '@renderer/kit/Loaded';
import { useExtensions } from '@renderer/kit/module';
import { usePage } from '@renderer/kit/page-context';
import { addressOf, PageLink, pagePermission } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { NameIn, RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { describeUse } from '@renderer/features/stock/cabinets/slot-text';
import { WearTag } from '@renderer/features/stock/ledger/wear';
import { SendBackDialog } from '@renderer/features/stock/stores/sending-back';
import { TakeAgainDialog } from '../loans/take-dialogs';
import { useSlotActions } from './slot-actions';

function Pile({ slot, pile }: { slot: ShownSlot; pile: PileRow }) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { user } = useAccount();
  const { productId, code, status, condition, holderId, holderName, consignorName, claimed } = pile;

  const forOthers = can('cutter:tool:onBehalf');
  const mayTakeAgain =
    (status === 'personalStorage' && (holderId === user.userId || forOthers)) ||
    (status === 'publicStorage' && (slot.servesMe || forOthers));
  return (
    <li>
      <div>
        {productId !== slot.productId && (
          <div>
            <RecordLink kind="product" id={productId}>
              {productTitle(pile)}
            </RecordLink>
          </div>
        )}
        <span className="slot-pile">
          <b>{`× ${pile.quantity}`}</b>
          <StatusTag choices={toolStatuses} value={status} />
          {condition !== 'new' && <StatusTag choices={toolConditions} value={condition} />}
          <WearTag of={pile} />
          {consignorName && <ColourTag colour="cyan">{t('field.consigned')}</ColourTag>}
          {consignorName}
          {claimed && <ColourTag colour="orange">{t.field('slot', 'claimed')}</ColourTag>}
          {code && (
            <PageLink to="records" filters={{ code }}>
              {code}
            </PageLink>
          )}
          {holderName && <NameIn row={pile} field="holderName" />}
        </span>
      </div>
      {consignorName && !claimed && can(stores.sendBack) && (
        <Button size="small" onClick={() => show(<SendBackDialog piles={[pile]} />)}>
          {t('action.sendBack')}
        </Button>
      )}
      {mayTakeAgain && !claimed && can('cutter:tool:takeAgain') && (
        <Button size="small" disabled={slot.state === 'disabled'} onClick={() => show(<TakeAgainDialog pile={pile} />)}>
          {t('action.takeAgain')}
        </Button>
      )}
    </li>
  );
}

/** Whatever lies in a slot. */
function SlotPiles({ slot }: { slot: ShownSlot }) {
  const t = useT();
  return (
    <>
      <h3>{t('slot.inside')}</h3>
      <Loaded query={useRead(slotViews.inside, { id: slot.id })}>
        {({ piles }) => (
          <ul className="held-list">
            {piles.map((pile) => (
              <Pile key={pile.id} slot={slot} pile={pile} />
            ))}
          </ul>
        )}
      </Loaded>
    </>
  );
}

declare module '@renderer/kit/module' {
  interface Extensions {
    /** For one selected slot. `online` is its cabinet's state. */
    slotActions: (slot: ShownSlot, online: boolean) => MaybeAction[];
  }
}

function Facts({ slot }: { slot: ShownSlot }) {
  const t = useT();
  const { productId, maxQty, planned, reserved, counted, orgName, occupantName } = slot;
  const figures = {
    ...(productId ? { onHand: slot.onHand, maxQty, threshold: slot.threshold, counted } : { held: slot.held, maxQty }),
    ...(slot.frozen > 0 && { frozen: slot.frozen, available: slot.available }),
    planned: planned || null,
    reserved: reserved || null,
  };
  const listOf = (facts: Record<string, ReactNode>) =>
    Object.entries(facts)
      .filter(([, value]) => value != null)
      .map(([name, value]) => (
        <Fragment key={name}>
          <dt>{t.field('slot', name)}</dt>
          <dd>{value}</dd>
        </Fragment>
      ));

  return (
    <>
      <p className="slot-use">
        {productId ? (
          <RecordLink kind="product" id={productId}>
            {productTitle(slot)}
          </RecordLink>
        ) : (
          describeUse(slot, t)
        )}
      </p>
      {maxQty > 0 && <dl className="slot-facts slot-figures">{listOf(figures)}</dl>}
      {slot.frozen > 0 && <p className="muted">{t('slot.frozenHint')}</p>}
      {slot.held - slot.frozen > maxQty && <p className="muted">{t('slot.overMaximum')}</p>}
      {(orgName ?? occupantName) && (
        <dl className="slot-facts">
          {listOf({ orgName, occupantName: occupantName && <NameIn row={slot} field="occupantName" /> })}
        </dl>
      )}
    </>
  );
}

function OneSlot({ slot, actions }: { slot: ShownSlot; actions: MaybeAction[] }) {
  const t = useT();
  const can = useCan();
  const barred = slot.productId !== null && !slot.servesMe && can('cutter:tool:take') && !can('cutter:tool:onBehalf');
  const extra = (
    <span className="slot-pile">
      {can(pagePermission('ledger')) && <Link to={addressOf('ledger', { slotId: slot.id })}>{t('slot.toLedger')}</Link>}
      <StatusTag choices={slotStates} value={slot.state} />
    </span>
  );
  return (
    <Panel className="slot-details" title={t('slot.one', { position: slot.position })} extra={extra}>
      <Facts slot={slot} />
      {barred && <p className="muted">{t('slot.notMine')}</p>}
      <ActionButtons actions={actions} />
      {slot.held > 0 && <SlotPiles slot={slot} />}
    </Panel>
  );
}

/** The selected slots and what can be done with them. */
export function SlotDetails({ slots, online }: { slots: readonly ShownSlot[]; online: boolean }) {
  const t = useT();
  const actionsOf = useSlotActions();
  const added = useExtensions('slotActions') ?? [];
  const [first] = slots;
  if (first && slots.length === 1)
    return <OneSlot slot={first} actions={[...actionsOf(slots), ...added.flatMap((more) => more(first, online))]} />;
  return (
    <Panel className="slot-details" title={first ? t('slot.several', { count: slots.length }) : t('slot.title')}>
      {first ? <ActionButtons actions={actionsOf(slots)} /> : <p className="muted">{t('slot.selectHint')}</p>}
    </Panel>
  );
}
