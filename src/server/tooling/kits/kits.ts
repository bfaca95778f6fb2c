// A job's kit: its need, up to what a day of running takes. docs/tool-lists.md gives the rules.
import { day } from '@shared/core/time';
import type { KitState } from '@shared/tooling/kits';
import { exact, neededFor } from '@shared/tooling/need';
import { tName } from '@shared/tooling/t-numbers';
import type { Reading } from '@server/core/context';
import { found } from '@server/core/refusal';
import { forecastOf } from '@server/production/forecast/forecast';
import { hasOutput, type Job } from '@server/production/forecast/jobs';
import { onMachines } from '../due/on-machines';
import { needOf } from '../need/need';
import { sumOf } from '../need/shelf';
import type { Supplied } from '../need/supply';
import { toolsOut } from './tools-out';

/** A month's inserts at one machine get lost, and are missed by other jobs. */
const longestRun = day;

function itemOf(claims: readonly Supplied[], mostPieces: number, left: number) {
  const piecesOf = ({ pieces }: Supplied) => Math.min(pieces, mostPieces);
  const toIssue = (claim: Supplied) =>
    Math.max(neededFor({ ...claim.line, piecesPerEdge: claim.life }, piecesOf(claim)) - claim.covered, 0);
  const wearOf = (claim: Supplied) => {
    const { line, life, covered } = claim;
    return life ? Math.max((piecesOf(claim) * line.mounted) / (line.edges * life) - covered, 0) : 0;
  };
  const kept = Math.min(left, sumOf(claims, toIssue));
  const quantity = sumOf(claims, toIssue) - kept;
  const inReach = sumOf(claims, ({ needed, short }) => needed - short);
  return {
    productId: found(claims[0]).productId,
    tNumbers: claims.map(({ line }) => tName(line.tNumber)).join(' '),
    /** Still to be issued. */
    quantity,
    /** How many new tools' life the job takes of those. */
    wear: Math.min(exact(sumOf(claims, wearOf) - kept), quantity),
    kept,
    /** Of `quantity`, once earlier jobs have had theirs. */
    short: Math.max(quantity - inReach, 0),
    isCapped: claims.some((claim) => toIssue(claim) < claim.needed),
  };
}

export type KitItem = ReturnType<typeof itemOf>;

/** Of the jobs that pass the test, in the order of their start. A paused order has none. */
export async function kitsOf(reading: Reading, isWanted: (job: Job) => boolean) {
  const { claims } = await needOf(reading);
  if (claims.length === 0) return [];
  const forecast = await forecastOf(reading);
  const jobOf = ({ order, step, planId }: Supplied) =>
    forecast.orders
      .get(order.id)
      ?.jobs.find(({ stage, plan }) => stage.step.id === step.id && (plan?.id ?? null) === planId);
  const jobs = [...Map.groupBy(claims, jobOf)].flatMap(([job, own]) => (job && isWanted(job) ? { job, own } : []));
  if (jobs.length === 0) return [];

  const machineIds = [...new Set(jobs.flatMap(({ job }) => job.plan?.machineId ?? []))];
  const supplied = (await onMachines(reading, { machineIds, ahead: true })).filter(({ issued }) => issued > 0);
  const suppliedTo = Map.groupBy(supplied, ({ planId }): number | undefined => planId);
  const keptFor = Map.groupBy(await toolsOut(reading), ({ keepFor }) => keepFor?.id ?? 0);

  return jobs.map(({ job, own }) => {
    const mostPieces = Math.ceil(exact(longestRun / job.perPiece));
    const left = (job.plan && keptFor.get(job.plan.id)) ?? [];
    const items = [...Map.groupBy(own, ({ productId }) => productId)].map(([id, alike]) =>
      itemOf(alike, mostPieces, left.filter(({ productId }) => productId === id).length),
    );
    const issued = new Set(suppliedTo.get(job.plan?.id)?.map(({ productId }) => productId));
    const open = items.filter(({ quantity }) => quantity > 0);
    function stateOf(): KitState {
      if (open.length === 0) return 'issued';
      if (open.some(({ short }) => short > 0)) return 'short';
      return issued.size > 0 ? 'partly' : 'toPick';
    }
    return {
      job,
      machine: forecast.draft.shop.machines.get(job.plan?.machineId ?? 0),
      items,
      state: stateOf(),
      /** Once a job makes pieces, drawing more of a tool is no longer part of setting it up. */
      isComplete: open.every(({ productId, kept }) => hasOutput(job) && (kept > 0 || issued.has(productId))),
      forPieces: items.some(({ isCapped }) => isCapped) ? mostPieces : null,
    };
  });
}

export type Kit = Awaited<ReturnType<typeof kitsOf>>[number];
