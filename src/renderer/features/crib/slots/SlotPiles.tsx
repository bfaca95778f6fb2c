import { Button } from 'antd';
import type { PileRow } from '@shared/stock/piles';
import { slotViews } from '@shared/stock/slot-views';
import type { ShownSlot } from '@shared/stock/slots';
import { toolConditions, toolStatuses } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { TakeAgainDialog } from '../loans/TakeAgainDialog';

function Pile({ slot, pile }: { slot: ShownSlot; pile: PileRow }) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { user } = useAccount();
  const { productId, productName, specification, code, status, condition, holderId, holderName, claimed } = pile;

  const forOthers = can('cutter:tool:onBehalf');
  const mayTakeAgain =
    (status === 'personalStorage' && (holderId === user.userId || forOthers)) ||
    (status === 'publicStorage' && (slot.servesMe || forOthers));
  return (
    <li>
      <div>
        {productId !== slot.productId && (
          <div>
            <PageLink to="products" filters={{ productId }}>{`${productName} ${specification}`}</PageLink>
          </div>
        )}
        <span className="slot-pile">
          <b>{`× ${pile.quantity}`}</b>
          <StatusTag choices={toolStatuses} value={status} />
          {condition !== 'new' && <StatusTag choices={toolConditions} value={condition} />}
          {claimed && <ColourTag colour="orange">{t.field('slot', 'claimed')}</ColourTag>}
          {code && (
            <PageLink to="records" filters={{ code }}>
              {code}
            </PageLink>
          )}
          {holderName && <span className="muted">{holderName}</span>}
        </span>
      </div>
      {mayTakeAgain && !claimed && can('cutter:tool:takeAgain') && (
        <Button size="small" disabled={slot.state === 'disabled'} onClick={() => show(<TakeAgainDialog pile={pile} />)}>
          {t('action.takeAgain')}
        </Button>
      )}
    </li>
  );
}

/** Whatever lies in a slot. */
export function SlotPiles({ slot }: { slot: ShownSlot }) {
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
