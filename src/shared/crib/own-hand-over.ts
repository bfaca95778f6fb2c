import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { text } from '../core/api/values';
import { movedTools, piles } from '../stock/piles';

const { route } = contractsOf('counter');

const common = { method: 'POST', openTo: ['worker'], internal: true, scope: 'factory' } as const;

/**
 * A handover at a self-service counter, where each of the two is signed in for their own half. It takes the permissions
 * that parking the tools for anyone, and taking them again, would.
 */
export const ownHandOver = {
  /** Moves nothing. The token is the giver's word, for these very pieces, at this counter, for a few minutes. */
  offer: route({
    ...common,
    path: '/cutter-tool/counter/offer',
    permission: 'cutter:tool:park',
    secret: true,
    input: z.object({ piles }),
    output: z.object({ token: z.string() }),
  }),
  /** All that was offered, or nothing. */
  takeOver: route({
    ...common,
    path: '/cutter-tool/counter/take-over',
    permission: 'cutter:tool:takeAgain',
    input: z.object({ token: text(50_000) }),
    output: movedTools,
  }),
};
