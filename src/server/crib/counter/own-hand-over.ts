// The giver's offer is not stored. It travels encrypted, and names each piece's latest movement, so it works only once.
import * as z from 'zod';
import type { Parsed } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import { ownHandOver } from '@shared/crib/own-hand-over';
import { digest } from '@server/core/auth/secrets';
import type { Work } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import { preparedWrite, type Preparation } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import type { SecretKey } from '@server/core/secret-key';
import { requireFree } from '@server/stock/ledger/book';
import { pickPiles } from '@server/stock/ledger/piles';
import { withPerson } from '@server/stock/ledger/position';
import { colleagueOf, handToColleague } from './hand-in';

/** Long enough for the receiver's PIN, and a look at the list. */
const lifetime = 5 * minute;

const offered = z.object({
  giverId: z.int(),
  counterId: z.int(),
  until: z.number(),
  productIds: z.array(z.int()),
  /** Each tool's id, and that of its latest movement. */
  pieces: z.array(z.tuple([z.int(), z.int().nullable()])),
});

type Keyed<Name extends keyof typeof ownHandOver> = Parsed<(typeof ownHandOver)[Name]> & { secretKey: SecretKey };

const withKey = async <Input>({ services: { secretKey } }: Preparation, input: Input) => ({ ...input, secretKey });

async function counterOf({ tx, client }: Work) {
  const sessions = tx.selectFrom('session').select('deviceId');
  const session = await sessions.where('tokenHash', '=', digest(client.token)).executeTakeFirst();
  if (!session?.deviceId) throw new Refusal('counter.error.onlySelfService');
  return session.deviceId;
}

async function offer(work: Work, { piles, secretKey }: Keyed<'offer'>) {
  const [giverId, counterId] = [work.actor.id, await counterOf(work)];
  const own = { status: 'inUse', ...withPerson(giverId) } as const;
  const tools = await pickPiles(
    work,
    piles.map((pile) => ({ ...pile, ...own })),
  );
  requireFree(tools, null);
  const content: z.input<typeof offered> = {
    giverId,
    counterId,
    until: work.now + lifetime,
    productIds: [...new Set(tools.map(({ productId }) => productId))],
    pieces: tools.map(({ id, lastMovementId }) => [id, lastMovementId]),
  };
  return { token: secretKey.encrypt(JSON.stringify(content)) };
}

function readOffer({ token, secretKey }: Keyed<'takeOver'>) {
  const content = secretKey.decrypt(token);
  // Text that was never encrypted comes back as it is, and is nobody's word.
  return content && content !== token ? offered.parse(JSON.parse(content)) : undefined;
}

async function takeOver(work: Work, input: Keyed<'takeOver'>) {
  const [counterId, given] = [await counterOf(work), readOffer(input)];
  if (given?.counterId !== counterId || work.now > given.until) throw new Refusal('counter.error.offerLapsed');
  const person = await colleagueOf(work, { id: given.giverId }, work.actor.id);
  await lockRows(work.tx, 'product', given.productIds);
  const latest = new Map(given.pieces);
  const tools = await lockRows(work.tx, 'tool', [...latest.keys()]);
  if (tools.some(({ id, lastMovementId }) => lastMovementId !== latest.get(id)))
    throw new Refusal('counter.error.offerLapsed');
  return handToColleague(work, tools, person);
}

export const ownHandOverEndpoints = [
  preparedWrite(ownHandOver.offer, withKey, offer),
  preparedWrite(ownHandOver.takeOver, withKey, takeOver),
];
