import type { Parsed } from '@shared/core/api/route';
import type { regrinding } from '@shared/crib/regrinding';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { moveTools } from '@server/stock/ledger/move';
import { destination, pickPiles } from '@server/stock/ledger/piles';
import { atGrinder, gone } from '@server/stock/ledger/position';

/** The grinder's name is the movement's note. */
export async function sendOut(work: Work, { piles, grinder, occurredAt }: Parsed<typeof regrinding.sendOut>) {
  const picked = await pickPiles(work, piles, { occurredAt });
  const away = picked.find(({ place }) => place === 'grinder');
  if (away) throw new Refusal('regrind.error.alreadyOut', { code: away.code });
  const to = { status: 'grinding', ...atGrinder } as const;
  const tools = await moveTools(work, picked, { action: 'sendOut', to, note: grinder, occurredAt });
  return { tools, place: grinder, dispatchId: tools[0]?.lastMovementId ?? 0 };
}

/** They are stock again at the regrind's cost, which is what their next take charges. */
export async function receiveBack(work: Work, input: Parsed<typeof regrinding.receiveBack>) {
  const { piles, storeroomId, size, cost, note, occurredAt } = input;
  const picked = await pickPiles(work, piles, { occurredAt });
  const { place, name } = await destination(work, { storeroomId });
  const tools = await moveTools(work, picked, {
    action: 'receiveBack',
    to: { status: 'repaired', ...place },
    cost,
    note,
    occurredAt,
    changes: (tool) => ({ condition: 'reground', regrinds: tool.regrinds + 1, regroundSize: size }),
  });
  return { tools, place: name };
}

/** Scraps tools where they lie. What the grinder gives up does not come back. */
export async function giveUp(work: Work, { piles, note }: Parsed<typeof regrinding.giveUp>) {
  const picked = await pickPiles(work, piles);
  const here = picked.filter(({ place }) => place !== 'grinder');
  const away = picked.filter(({ place }) => place === 'grinder');
  return {
    tools: [
      ...(await moveTools(work, here, { action: 'giveUp', to: { status: 'scrap' }, note })),
      ...(await moveTools(work, away, { action: 'giveUp', to: { status: 'scrap', ...gone }, note })),
    ],
  };
}
