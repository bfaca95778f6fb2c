import { useState } from 'react';
import { useParams } from 'react-router-dom';
import type { PileRow } from '@shared/stock/piles';
import { useRead } from '../api/queries';
import { useCan } from '../api/session';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/Loaded';
import { Row } from '../kit/Row';
import { Screen } from '../kit/Screen';
import { Exchange, type Whereabouts, type Wish } from './Exchange';
import { kindOf, placeOf } from './piles';
import { routes } from './routes';
import { dotted, nameOf } from './words';

const count = (quantity: number) => <b>× {quantity}</b>;

/** Marked pieces that lie together are one row. */
function Places({ piles, named }: { piles: PileRow[]; named?: boolean }) {
  const places = new Map<string, PileRow>();
  for (const pile of piles) {
    const key = dotted(`${pile.productId}`, placeOf(pile), kindOf(pile));
    places.set(key, { ...pile, quantity: pile.quantity + (places.get(key)?.quantity ?? 0) });
  }
  return [...places].map(([key, pile]) => (
    <Row
      key={key}
      title={named ? nameOf(pile) : placeOf(pile)}
      detail={dotted(named && pile.brandName, named && placeOf(pile), kindOf(pile))}
      end={count(pile.quantity)}
    />
  ));
}

function Facts({ tool }: { tool: Whereabouts }) {
  const { productId, sources, atAttendant, holders } = tool;
  const own = sources.filter((pile) => pile.productId === productId);
  const others = sources.filter((pile) => pile.productId !== productId);
  const inHand = tool.held.filter(({ status }) => status === 'inUse');
  return (
    <>
      <div className="card">
        <h2>{nameOf(tool)}</h2>
        <p className="muted">{tool.brandName}</p>
      </div>
      <h3>{t('bench.tool.where')}</h3>
      <Places piles={own} />
      {atAttendant.map((place) => (
        <Row key={place} title={place} detail={t('bench.tool.atAttendant')} />
      ))}
      {own.length + atAttendant.length === 0 && <p className="note warn">{t('bench.tool.out')}</p>}
      {inHand.length + holders.length > 0 && <h3>{t('bench.tool.who')}</h3>}
      {inHand.map((pile) => (
        <Row
          key={pile.id}
          title={t('bench.tool.you')}
          detail={dotted(pile.productId !== productId && nameOf(pile), pile.code)}
          end={count(pile.quantity)}
        />
      ))}
      {holders.map(({ name, quantity }, index) => (
        // oxlint-disable-next-line react/no-array-index-key -- two people may have one name
        <Row key={index} title={name ?? t('bench.tool.otherTeams')} end={count(quantity)} />
      ))}
      {others.length > 0 && <h3>{t('bench.tool.substitutes')}</h3>}
      <Places piles={others} named />
    </>
  );
}

export default function ToolScreen() {
  const can = useCan();
  const read = useRead(routes.product, { productId: Number(useParams().productId) });
  const [wish, setWish] = useState<Wish>();
  const tool = read.data;
  if (tool && wish) return <Exchange tool={tool} wish={wish} onBack={() => setWish(undefined)} />;

  const takes = can('cutter:tool:take') && !!tool?.sources.length;
  const returns = can('cutter:tool:return') && !!tool?.held.length;
  const changes = takes && returns && tool.held.some(({ status, lent }) => status === 'inUse' && !lent);
  const footer = (takes || returns) && (
    <>
      {changes && (
        <Button tone="primary" onClick={() => setWish('change')}>
          {t('bench.wish.change')}
        </Button>
      )}
      <div className="side-by-side">
        {returns && <Button onClick={() => setWish('return')}>{t('bench.wish.return')}</Button>}
        {takes && (
          <Button tone={changes ? 'plain' : 'primary'} onClick={() => setWish('take')}>
            {t('bench.wish.take')}
          </Button>
        )}
      </div>
    </>
  );
  return (
    <Screen title={t('bench.find.title')} back footer={footer}>
      <Loaded read={read}>{(found) => <Facts tool={found} />}</Loaded>
    </Screen>
  );
}
