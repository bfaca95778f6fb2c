// Which of the nearby plans a take is for.
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { inService } from '@server/plant/machines';
import { listFit, nearbyPlans, nearness, type Named, type NearbyPlan } from './nearby-plans';

export interface JobChoice {
  /** The one that is charged unless another is named. */
  chosen?: NearbyPlan;
  /** Without one, those that it could be. What they have in common is charged. */
  possible: NearbyPlan[];
  /** What a person is offered, the likeliest first. Empty where no tool list has a say. */
  offered: NearbyPlan[];
  /** Several lists have the product, so only the taker knows. */
  isUnclear?: boolean;
}

/** A machine runs one job at a time, so its first plan stands for it. */
const oneToAMachine = (plans: readonly NearbyPlan[]) =>
  plans.filter((plan, index) => plans.findIndex(({ machineId }) => machineId === plan.machineId) === index);

/** The product itself on a list counts for more than a substitute. */
function bestListed(plans: readonly NearbyPlan[]) {
  const best = Math.max(listFit.substitute, ...plans.map(({ fit }) => fit));
  return oneToAMachine(plans.filter(({ fit }) => fit === best));
}

const isSame = (a: NearbyPlan, b: NearbyPlan) => a.stepId === b.stepId && a.machineId === b.machineId;

export async function chooseJob(reading: Reading, takerId: number, named: Named): Promise<JobChoice> {
  const plans = await nearbyPlans(reading, takerId, named);
  const running = plans.filter((plan) => plan.nearness !== nearness.next);
  const next = plans.filter((plan) => plan.nearness === nearness.next).toSorted((a, b) => a.startAt - b.startAt);
  const withOthers = (first: NearbyPlan[]) => [
    ...first,
    ...oneToAMachine(running).filter((plan) => !first.some((one) => isSame(one, plan))),
  ];

  const listed = [running, next].map(bestListed).find((some) => some.length > 0);
  if (listed?.length === 1) return { chosen: listed[0], possible: [], offered: withOthers(listed) };
  if (listed) return { possible: listed, offered: withOthers(listed), isUnclear: true };

  const usual = running.find((plan) => plan.nearness === nearness.usual);
  if (usual?.fit !== listFit.lacking || named.orderId) return { chosen: usual, possible: [], offered: [] };
  // A gauge is on few lists, and costs the job nothing.
  if ((await findRow(reading.db, 'product', named.productId ?? 0))?.kind === 'lent')
    return { chosen: usual, possible: [], offered: [] };
  const unlisted = oneToAMachine(running.filter(({ fit }) => fit === listFit.noList));
  if (unlisted.length === 1) return { chosen: unlisted[0], possible: [], offered: withOthers(unlisted) };
  return { possible: running, offered: withOthers(unlisted) };
}

/** The jobs that a take could be for, and whose lists have its product. */
export const jobsListing = ({ chosen, possible }: JobChoice) =>
  (chosen ? [chosen] : possible).filter(({ fit }) => fit > listFit.noList);

/** What is booked. A job that the lists speak against is never guessed, but the trace still needs the machine. */
export async function bookedJob({ db }: Reading, choice: JobChoice, named: Named) {
  const { chosen, possible, isUnclear } = choice;
  function common(field: 'orderId' | 'stepId' | 'machineId') {
    const [id = null, other] = new Set((chosen ? [chosen] : possible).map((plan) => plan[field]));
    return other || !(chosen || isUnclear || field === 'machineId') ? null : id;
  }
  const { machineId, orderId } = named;
  return {
    machineId: machineId === undefined ? await inService(db, common('machineId')) : machineId,
    orderId: orderId === undefined ? common('orderId') : orderId,
    stepId: orderId === null ? null : common('stepId'),
    listedBy: jobsListing(choice),
  };
}

/** The job of a take whose machine and order need no check. */
export const jobOfTake = async (reading: Reading, takerId: number, named: Named) =>
  bookedJob(reading, await chooseJob(reading, takerId, named), named);
