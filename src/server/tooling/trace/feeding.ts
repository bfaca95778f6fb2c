// Pieces carry no numbers between operations, so a trace names every report that cannot be ruled out.

interface Report {
  id: number;
  stepId: number;
  startAt: number;
  endAt: number;
  good: number;
  scrap: number;
}

const sum = (amounts: readonly number[]) => amounts.reduce((total, amount) => total + amount, 0);
const passedOn = (reports: readonly Report[]) => sum(reports.map(({ good }) => good));
const begunBefore = (reports: readonly Report[], time: number) => reports.filter(({ startAt }) => startAt < time);

/** The last moment before `fed` began at which its operation had worked all that could have reached it. */
function lastRanDry(sources: readonly Report[], ofOperation: readonly Report[], fed: readonly Report[]) {
  const begin = Math.min(...fed.map(({ startAt }) => startAt));
  const finished = ofOperation.filter((report) => report.endAt <= begin && !fed.includes(report));
  let [worked, dryAt] = [0, -Infinity];
  for (const { good, scrap, endAt } of finished.toSorted((a, b) => a.endAt - b.endAt)) {
    worked += good + scrap;
    if (worked >= passedOn(begunBefore(sources, endAt))) dryAt = endAt;
  }
  return dryAt;
}

/**
 * A lot's own report, and before it those that could have fed it, in the order of the operations.
 * A report could have fed a later operation's if it passed on pieces, began before that one ended, and was not used up
 * before that one began. If this leaves too few pieces for the lot, the times are wrong and rule nothing out.
 */
export function reportsBehind<R extends Report>(own: R, standing: readonly R[], stepIds: readonly number[]): R[] {
  const ofStep = (id: number) => standing.filter(({ stepId }) => stepId === id);
  let [behind, fed, fedStepId] = [[own], [own], own.stepId];
  for (const stepId of stepIds.slice(0, stepIds.indexOf(own.stepId)).toReversed()) {
    const sources = ofStep(stepId).filter(({ good }) => good > 0);
    const [from, until] = [lastRanDry(sources, ofStep(fedStepId), fed), Math.max(...fed.map(({ endAt }) => endAt))];
    const inTime = sources.filter(({ startAt }) => from <= startAt && startAt < until);
    fed = passedOn(inTime) >= own.good + own.scrap ? inTime : sources;
    fedStepId = stepId;
    behind = fed.concat(behind);
  }
  return behind;
}
