// Two products' figures on one operation, and the verdict. Costs per piece are in hundredths of a fen.
import type { Comparison } from '@shared/tooling/comparison';
import { fewestSets, fewestStints } from '@shared/tooling/life-estimate';
import type { Life } from '../../life/lives';
import { costPerPiece, type Regrinding } from '../prices';
import { differenceOf, measuredCost, type Measured } from './interval';

type Side = Comparison['sides'][0];

export interface Contender extends Pick<
  Side,
  'productName' | 'specification' | 'brandName' | 'isListed' | 'price' | 'isPricePaid' | 'reports'
> {
  life: Life;
  regrinding: Regrinding | null;
  seconds: Measured | null;
}

type Terms = Pick<Comparison, 'hourlyRate' | 'yearlyPieces'>;

/** Beyond this, the two are as good as equal. */
const mostToolsToTry = 500;

const hundredths = (amount: number) => Math.round(amount * 100) / 100;

function costsOf({ life, regrinding, seconds, ...known }: Contender, perSecond: number) {
  const { productId, mounted, edges, tools, piecesPerEdge, spread } = life;
  const tool =
    piecesPerEdge && known.price > 0
      ? measuredCost(costPerPiece(known.price, life, piecesPerEdge, regrinding), life)
      : null;
  const machine =
    seconds && perSecond > 0
      ? { ...seconds, value: seconds.value * perSecond, standardError: seconds.standardError * perSecond }
      : null;
  const [toolCost, machineCost] = [tool && Math.round(tool.value), machine && Math.round(machine.value)];
  const side: Side = {
    ...known,
    productId,
    mounted,
    edges,
    tools,
    piecesPerEdge,
    spread,
    toolCost,
    machineCost,
    regrinding: regrinding && {
      times: hundredths(regrinding.times),
      price: regrinding.price,
      piecesPerEdge: hundredths(regrinding.share * (piecesPerEdge ?? 0)),
    },
    seconds: seconds && hundredths(seconds.value),
    total: toolCost === null ? null : toolCost + (machineCost ?? 0),
  };
  return { side, tool, parts: [tool ?? [], machine ?? []].flat() };
}

/** The tools that a life lacks before it is measured at all. One that has enough and scatters too widely needs as many again. */
function toolsLacking({ life: { mounted, tools, stints, piecesPerEdge } }: Contender) {
  if (piecesPerEdge) return 0;
  const lacking = Math.max(fewestSets * mounted - tools, (fewestStints - stints) * mounted);
  return Math.ceil(lacking > 0 ? lacking : tools);
}

export function compare(contenders: readonly [Contender, Contender], { hourlyRate, yearlyPieces }: Terms) {
  const isTimed = contenders.every(({ seconds }) => seconds);
  const cycleTime: Comparison['cycleTime'] = hourlyRate === 0 ? 'noRate' : isTimed ? 'counted' : 'tooFewReports';
  const perSecond = cycleTime === 'counted' ? (100 * hourlyRate) / 3600 : 0;
  const [a, b] = [costsOf(contenders[0], perSecond), costsOf(contenders[1], perSecond)];
  const [first, second] = a.tool && b.tool && differenceOf(a.parts, b.parts).amount < 0 ? [b, a] : [a, b];
  const sides: Comparison['sides'] = [first.side, second.side];
  const open = { sides, cycleTime, cheaperToolId: null, difference: null, yearlySaving: null, moreTools: null };

  const lacking = Math.max(...contenders.map(toolsLacking));
  if (lacking > 0) return { ...open, verdict: 'tooFew', moreTools: lacking } as const;
  if (!first.tool || !second.tool) return { ...open, verdict: 'noPrice' } as const;

  const { amount, least, most, isClear, growth } = differenceOf(first.parts, second.parts);
  const ranged = (times: number) => ({
    amount: Math.round(amount * times),
    least: Math.round(least * times),
    most: Math.round(most * times),
  });
  const figures = { ...open, difference: ranged(1), yearlySaving: ranged(yearlyPieces / 100) };
  if (isClear) return { ...figures, verdict: 'saving' } as const;

  const ofTools = differenceOf([first.tool], [second.tool]);
  const more = Math.max(1, Math.ceil((growth - 1) * Math.min(first.side.tools, second.side.tools)));
  return {
    ...figures,
    verdict: 'unclear',
    cheaperToolId: ofTools.isClear ? (ofTools.amount > 0 ? first : second).side.productId : null,
    moreTools: more <= mostToolsToTry ? more : null,
  } as const;
}
