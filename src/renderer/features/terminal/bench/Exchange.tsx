// A take, a return, or a tool change, which is the one after the other.
import { useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import type { Stop } from '@shared/crib/override';
import type { PileRow } from '@shared/stock/piles';
import type { ToolSource } from '@shared/terminal/tools';
import { ApiError } from '@renderer/api/error';
import { call } from '../api/call';
import { useRead } from '../api/queries';
import { useAccount } from '../api/session';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { showResult } from '../kit/Result';
import { Screen, useBack } from '../kit/Screen';
import { giveBack, take, waysBack, type WayBack } from './booking';
import { Override } from './Override';
import { isParked, keyOf, kindOf, placeOf } from './piles';
import { routes } from './routes';
import { dotted, nameOf } from './words';
import './bench.css';

export type Whereabouts = Received<typeof routes.product>;
export type Wish = 'take' | 'return' | 'change';

/** Of a place's marked pieces. Any other is chosen by scanning it. */
const mostPieces = 6;

/** What was scanned, or else the first. Of several marked pieces, only the person knows which is in their hand. */
function likeliest<Pile extends PileRow>(piles: Pile[], address: URLSearchParams) {
  const scanned = piles.find(({ code }) => code && code === address.get('code'));
  const inSlot = piles.filter(({ place, placeId }) => place === 'slot' && `${placeId}` === address.get('slot'));
  const [first, second] = inSlot.length > 0 ? inSlot : piles;
  return scanned ?? (first?.code && second ? undefined : first);
}

interface ChoiceProps<Pile> {
  piles: Pile[];
  chosen: Pile | undefined;
  productId: number;
  onChoose: (pile: Pile) => void;
}

function PileChoice<Pile extends PileRow>({ piles, chosen, productId, onChoose }: ChoiceProps<Pile>) {
  const isChosen = (pile: Pile) => !!chosen && keyOf(pile) === keyOf(chosen);
  const isOffered = (pile: Pile) =>
    pile.place === 'person' ||
    piles.filter((one) => one.productId === pile.productId && placeOf(one) === placeOf(pile)).indexOf(pile) <
      mostPieces;
  return piles
    .filter((pile) => isChosen(pile) || isOffered(pile))
    .map((pile) => {
      const isOut = pile.status === 'inUse' || pile.status === 'consumed';
      const substitute = pile.productId !== productId && t('bench.exchange.substitute', { tool: nameOf(pile) });
      return (
        <Button key={keyOf(pile)} chosen={isChosen(pile)} onClick={() => onChoose(pile)}>
          <span className="pile">
            {isOut ? nameOf(pile) : placeOf(pile)}
            <span className="muted">{dotted(!isOut && substitute, pile.code, kindOf(pile))}</span>
          </span>
          × {pile.quantity}
        </Button>
      );
    });
}

/** The job that the screen was opened from; else the one that the counter would charge, with the others to choose from. */
function useJob(productId: number, takes: boolean) {
  const planId = Number(useSearchParams()[0].get('job'));
  const ofPlan = useRead(routes.tools, { id: planId }, { enabled: planId > 0 });
  const running = useRead(routes.runningPlan, { productId }, { enabled: !planId && takes });
  const offered = running.data?.jobs ?? [];
  const [picked, pick] = useState<(typeof offered)[number]>();
  const job = planId ? ofPlan.data?.job : (picked ?? running.data?.plan);
  const isKnown = !!job || (!!running.data && !running.data.unclear);
  return { planId, job, offered, pick, isKnown, failure: (planId ? ofPlan : running).error?.message };
}

export function Exchange({ tool, wish, onBack }: { tool: Whereabouts; wish: Wish; onBack: () => void }) {
  const { productId } = tool;
  const leave = useBack();
  const [address] = useSearchParams();
  const userId = useAccount()?.user.userId ?? 0;
  const asksWear = useRead(routes.hasToolLists, {}).data;
  const takes = wish !== 'return';
  const { planId, job, offered, pick, isKnown, failure } = useJob(productId, takes);

  const inUse = tool.held.filter(({ status }) => status === 'inUse');
  const held = wish === 'return' ? tool.held : inUse;
  // A substitute is never taken unasked.
  const own = tool.sources.filter((pile) => pile.productId === productId);
  // Both stay as they were chosen, so that a tap after a lost answer sends the same booking.
  const [old, setOld] = useState(() => likeliest(held, address));
  const [source, setSource] = useState<ToolSource | undefined>(() => likeliest(own, address));
  const [way, setWay] = useState<WayBack>();
  const [wanted, setWanted] = useState(Math.max(Math.trunc(Number(address.get('mounted'))) || 1, 1));
  const [broke, setBroke] = useState(false);
  const [putInto, setPutInto] = useState<string>();
  const [stop, setStop] = useState<Stop & { text: string }>();

  const returns = wish !== 'take' && !putInto;
  const ways = old && asksWear !== undefined ? waysBack(old, asksWear) : [];
  const chosenWay = ways.find(({ label }) => label === way?.label) ?? (old?.lent || ways.length === 1 ? ways[0] : null);
  const most = (takes ? source?.most : old?.quantity) ?? 1;
  const quantity = Math.min(wanted, most);
  const oldQuantity = Math.min(quantity, old?.quantity ?? 1);
  const isReady = (!returns || !!chosenWay) && (!takes || (!!source && isKnown));
  const asksBroken = takes && !!asksWear && !!source?.consumable;

  async function book() {
    let into = putInto;
    if (returns && old && chosenWay) {
      into = t('bench.exchange.putInto', {
        tool: nameOf(old),
        place: await giveBack(old, chosenWay, { userId, job, quantity: oldQuantity }),
      });
      setPutInto(into);
    }
    const lines = into ? [into] : [];
    let warnings: string[] = [];
    if (takes && source) {
      try {
        warnings = await take(source, asksBroken && broke, { userId, job, quantity });
      } catch (error) {
        if (!(error instanceof ApiError) || error.reply.error !== 'limit.error.stopped') throw error;
        return setStop({ ...(error.reply.data as Stop), text: error.message });
      }
      lines.push(t('bench.exchange.takeFrom', { tool: nameOf(source), quantity, place: placeOf(source) }), ...warnings);
      // The take is booked, whether or not this is answered.
      const after = planId > 0 && (await call(routes.firstPiece, { id: planId }).catch(() => undefined));
      if (after && after.firstPiece?.afterToolChange) lines.push(t('bench.firstPiece.afterChange'));
    }
    const title = t(warnings.length > 0 ? 'bench.exchange.warned' : `bench.done.${wish}`);
    showResult({ tone: warnings.length > 0 ? 'warn' : 'good', title, detail: lines.join('\n\n'), stay: true });
    leave();
  }

  const oldIsBack = putInto && <p className="note good">{t('bench.exchange.oldIsBack', { rest: putInto })}</p>;
  if (stop)
    return (
      <Override stop={stop} onTake={book} onBack={() => setStop(undefined)}>
        {oldIsBack}
      </Override>
    );
  const chargedTo = job ? dotted(job.orderCode, job.operation, job.machineName) : t('bench.exchange.noJob');
  return (
    <Screen
      title={`${t(`bench.wish.${wish}`)} · ${nameOf(tool)}`}
      back={onBack}
      footer={
        <>
          {most > 1 && (
            <div className="side-by-side stepper" role="group" aria-label={t('bench.exchange.quantity')}>
              <Button disabled={quantity <= 1} onClick={() => setWanted(quantity - 1)}>
                −
              </Button>
              <output className="figure">{quantity}</output>
              <Button disabled={quantity >= most} onClick={() => setWanted(quantity + 1)}>
                +
              </Button>
            </div>
          )}
          <Button tone="primary" disabled={!isReady} onClick={book}>
            {returns && takes
              ? t('bench.exchange.both', { old: oldQuantity, quantity })
              : t(takes ? 'bench.exchange.take' : 'bench.exchange.return', { quantity })}
          </Button>
        </>
      }
    >
      {oldIsBack}
      {returns && (
        <>
          <h3>{t('bench.exchange.old')}</h3>
          {(held.length > 1 || old?.code || old?.productId !== productId) && (
            <PileChoice piles={held} chosen={old} productId={productId} onChoose={setOld} />
          )}
          {old?.status === 'consumed' && <p className="note">{t('bench.exchange.usedUp')}</p>}
          <div className="two-columns">
            {ways.map((one) => (
              <Button key={one.label} chosen={one === chosenWay} onClick={() => setWay(one)}>
                {one.label}
              </Button>
            ))}
          </div>
        </>
      )}
      {takes && (
        <>
          <h3>{t('bench.exchange.from')}</h3>
          <PileChoice piles={tool.sources} chosen={source} productId={productId} onChoose={setSource} />
          {asksBroken && (
            <Button chosen={broke} onClick={() => setBroke(!broke)}>
              {t('tool.field.replacesBroken')}
            </Button>
          )}
          {offered.length > 0 && <h3>{t('bench.exchange.whichJob')}</h3>}
          {offered.map((one) => (
            <Button
              key={`${one.stepId} ${one.machineId}`}
              chosen={one.stepId === job?.stepId && one.machineId === job.machineId}
              onClick={() => pick(one)}
            >
              {dotted(one.orderCode, one.operation, one.machineName)}
            </Button>
          ))}
          {isKnown && offered.length === 0 && !(source && isParked(source)) && (
            <p className="muted">{t('bench.exchange.for', { job: chargedTo })}</p>
          )}
          {!isKnown && failure && <p className="note bad">{failure}</p>}
        </>
      )}
    </Screen>
  );
}
