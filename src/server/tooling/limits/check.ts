// The one check of a take against the limits. It runs once the take is in the ledger, and a stop rolls that back.
import { sql } from 'kysely';
import type { Message } from '@shared/core/i18n/messages';
import type { Stop } from '@shared/crib/override';
import type { LimitOutcome } from '@shared/tooling/limits';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { locksRows } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import type { Issued } from '@server/crib/loans/loans';
import { chooseJob, jobsListing } from '@server/production/plans/job-choice';
import { isAfterTheFact } from '@server/stock/gauges/state';
import { prebuilt } from '@server/stock/ledger/prebuilt';
import { beyondAllowance } from './allowance';
import { coverageOf, type Judged } from './coverage';
import { beyondOldForNew } from './old-for-new';
import { openStops, overrideLifetime, whyNotForeman } from './overrides';
import { beyondPeriod } from './periods';
import { sentenceOf } from './sentence';
import type { Rule } from './tables';
import { beyondTheirJobs } from './unassigned';

interface Breach {
  rule: Rule;
  sentence: Message;
  figures: Message;
}

const enabledRules = prebuilt((db) => db.selectFrom('limitRule').selectAll().where('enabled', '=', 1).orderBy('id'));

/**
 * Takes that add up under a rule wait for each other here, so the later one counts the earlier. Old for new needs no
 * lock, since the take holds its product's.
 */
async function lockSum({ tx }: Work, { id, kind, together }: Rule, { person, orderId }: Judged) {
  const subject = kind === 'allowance' ? orderId : together ? 0 : person.id;
  if (locksRows(tx) && kind !== 'oldForNew' && subject !== null)
    await sql`select pg_advisory_xact_lock(cast(${id} as integer), cast(${subject} as integer))`.execute(tx);
}

async function breachesOf(work: Work, rules: readonly Rule[], take: Judged) {
  const breaches: Breach[] = [];
  for (const rule of rules) {
    const coverage = await coverageOf(work.tx, rule);
    if (!coverage.covers(take.product, take.person)) continue;
    await lockSum(work, rule, take);
    const figures = await {
      allowance() {
        if (take.isUsed) return undefined;
        return take.orderId ? beyondAllowance(work, rule, take, take.orderId) : beyondTheirJobs(work, rule, take);
      },
      period: () => beyondPeriod(work, rule, coverage, take),
      oldForNew: () => beyondOldForNew(work, take),
    }[rule.kind]();
    if (figures) breaches.push({ rule, figures, sentence: await sentenceOf(work.tx, rule) });
  }
  return breaches;
}

const stops = ({ rule }: Breach) => rule.effect === 'stop';

/** A slip that follows a stop is that same take under another date, so it is also judged as of now. */
async function dodgedBy(work: Work, rules: readonly Rule[], take: Judged) {
  const recent = await openStops(work, take.person.id, take.product.id).select('ruleId').execute();
  const stoppedBy = rules.filter(({ id, effect }) => effect === 'stop' && recent.some(({ ruleId }) => ruleId === id));
  if (stoppedBy.length === 0) return [];
  const listedBy = jobsListing(await chooseJob(work, take.person.id, { productId: take.product.id }));
  return breachesOf(work, stoppedBy, { ...take, listedBy, at: work.now });
}

const entryOf = ({ actor, now }: Work, { person, product, quantity }: Judged, { rule, sentence, figures }: Breach) => ({
  at: now,
  ruleId: rule.id,
  kind: rule.kind,
  rule: JSON.stringify(sentence),
  figures: JSON.stringify(figures),
  holderId: person.id,
  orgId: person.orgId,
  productId: product.id,
  quantity,
  actorName: actor.name,
});

/** Writes a new row, or over the stop that this take had met before. */
async function log(work: Work, take: Judged, breach: Breach, outcome: LimitOutcome, stopId?: number) {
  const { tx } = work;
  const movementId = outcome === 'stopped' ? null : take.movementIds[0];
  const entry = { ...entryOf(work, take, breach), outcome, movementId };
  if (stopId) await tx.updateTable('limitEvent').set(entry).where('id', '=', stopId).execute();
  else await tx.insertInto('limitEvent').values(entry).execute();
  work.changed('limitLog', { orgId: take.person.orgId, ownerId: take.person.id });
}

/** Trying the same take again adds no row. */
async function logStop(work: Work, take: Judged, breaches: readonly Breach[]) {
  const earlier = await openStops(work, take.person.id, take.product.id)
    .select(['id', 'ruleId'])
    .where((eb) => eb.and({ outcome: 'stopped', quantity: take.quantity }))
    .orderBy('id')
    .execute();
  for (const breach of breaches)
    await log(work, take, breach, 'stopped', earlier.find(({ ruleId }) => ruleId === breach.rule.id)?.id);
}

const told = ({ sentence, figures }: Breach): Message => ({ key: 'limit.told', params: { figures, rule: sentence } });

async function stop(work: Work, take: Judged, breaches: readonly Breach[]) {
  const { person, product, quantity } = take;
  const data: Stop = {
    stopped: { userId: person.id, productId: product.id, quantity },
    mayOverride: !(await whyNotForeman(work, work.actor, person)),
  };
  const why = breaches.map(told).reduce((first, second) => ({ key: 'limit.both', params: { first, second } }));
  const params = { product: productLabel(product), quantity, why };
  return new Refusal('limit.error.stopped', params, { data, afterRollback: (next) => logStop(next, take, breaches) });
}

/** What foremen have allowed and no take has used. A cabinet may report its take long after it was allowed. */
const overridesFor = (work: Work, { person, product, quantity, at }: Judged) =>
  openStops(work, person.id, product.id)
    .select(['id', 'ruleId'])
    .where('allowedAt', '>', (work.alreadyHappened ? at : work.now) - overrideLifetime)
    .where('quantity', '>=', quantity)
    .orderBy('quantity')
    .orderBy('id')
    .execute();

export async function checkLimits(work: Work, issued: Issued) {
  const { tools, product, person, occurredAt, orderId = null, stepId = null, listedBy = [], replaces = false } = issued;
  const rules = product.kind === 'lent' ? [] : await enabledRules(work.tx);
  if (rules.length === 0) return;
  const movementIds = [...new Set(tools.map(({ lastMovementId }) => lastMovementId ?? 0))];
  const charge = tools.reduce((sum, { cost }) => sum + cost, 0);
  const at = occurredAt ?? work.now;
  const isUsed = tools.every(({ condition, cost }) => condition === 'used' && cost === 0);
  const job = { orderId, stepId, listedBy };
  const take = { product, person, quantity: tools.length, charge, ...job, isUsed, movementIds, at, replaces };

  const breaches = await breachesOf(work, rules, take);
  const isSlip = !work.alreadyHappened && occurredAt != null;
  const isFact = isAfterTheFact(work, occurredAt) && !(isSlip && (await whyNotForeman(work, work.actor, person)));
  if (isSlip && !isFact && !breaches.some(stops)) breaches.push(...(await dodgedBy(work, rules, take)));
  if (breaches.length === 0) return;

  const overrides = breaches.some(stops) ? await overridesFor(work, take) : [];
  const overrideOf = ({ rule }: Breach) => overrides.find(({ ruleId }) => ruleId === rule.id)?.id;
  const unanswered = breaches.filter((breach) => stops(breach) && !overrideOf(breach));
  if (unanswered.length > 0 && !isFact) throw await stop(work, take, unanswered);

  for (const breach of breaches) {
    const overrideId = overrideOf(breach);
    await log(work, take, breach, overrideId ? 'overridden' : stops(breach) ? 'afterTheFact' : 'warned', overrideId);
    if (overrideId) continue;
    const message = work.t('limit.warning', { product: productLabel(product), why: told(breach) });
    (work.state.takeWarnings ??= []).push({ ruleId: breach.rule.id, message });
  }
}
