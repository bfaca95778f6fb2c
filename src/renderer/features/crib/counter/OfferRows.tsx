import { ToolOutlined, UserOutlined } from '@ant-design/icons';
import { useEffect, useRef } from 'react';
import { productTitle } from '@shared/catalogue/products';
import { useT } from '@renderer/state/i18n';
import { StillGood } from './StillGood';
import type { Offer, OfferList } from './offers';
import './offers.css';

function Row({ offer }: { offer: Offer }) {
  const t = useT();
  if (offer.kind === 'person') {
    return (
      <>
        <UserOutlined aria-hidden />
        <strong>{offer.name}</strong>
        <small>{`${offer.orgName} · ${offer.userName}`}</small>
      </>
    );
  }
  const { places, orMore, materialCode } = offer;
  const total = places.reduce((sum, { quantity }) => sum + quantity, 0);
  const where = places.map(({ name, quantity }) => (places.length > 1 ? `${name} × ${quantity}` : name));
  return (
    <>
      <ToolOutlined aria-hidden />
      <strong>{productTitle(offer)}</strong>
      <small>
        <StillGood piece={offer.stillGood} />
        {[...where, materialCode].filter(Boolean).join(' · ')}
      </small>
      {total > 0 ? (
        <b>{`× ${total}${orMore ? '+' : ''}`}</b>
      ) : (
        <em>{t(offer.atAttendant ? 'counter.offers.askAttendant' : 'counter.offers.none')}</em>
      )}
    </>
  );
}

/** Drops down from the scan field, which keeps the focus. */
export function OfferRows({ list, onChoose }: { list: OfferList; onChoose: (offer: Offer) => void }) {
  const t = useT();
  const { offers, cursor, more } = list;
  const rows = useRef<HTMLUListElement>(null);
  useEffect(() => void rows.current?.children[cursor ?? 0]?.scrollIntoView({ block: 'nearest' }), [cursor]);
  return (
    <div className="counter-offers">
      <ul ref={rows} aria-label={t('counter.offers.title')}>
        {offers.map((offer, index) => (
          <li key={`${offer.kind}${offer.id}`}>
            <button type="button" aria-current={index === cursor} onClick={() => onChoose(offer)}>
              <Row offer={offer} />
            </button>
          </li>
        ))}
      </ul>
      <p className="muted">{t(`counter.offers.${offers.length === 0 ? 'noMatch' : more ? 'more' : 'keys'}`)}</p>
    </div>
  );
}
