import type { EventOf } from '@shared/cabinet-link/protocol';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { toolsOnMachine } from '@server/tooling/trace/tools-out';
import { machineWith } from './subjects';
import { addRunTime } from '@server/stock/cabinets/link-state';

async function toolsMeant(work: Work, { machine: code, seconds, product, codes }: EventOf<'runTime'>, endAt: number) {
  const machine = await machineWith(work, code);
  if (codes?.length) {
    const tools = await work.tx
      .selectFrom('tool')
      .select(['id', 'code'])
      .where('code', 'in', codes)
      .orderBy('id')
      .execute();
    const unknown = codes.find((one) => !tools.some((tool) => tool.code === one));
    if (unknown) throw new Refusal('tool.error.unknownCode', { code: unknown });
    return tools.map(({ id }) => id);
  }
  const run = { machineId: machine.id, machineName: machine.name, startAt: endAt - seconds * 1000, endAt };
  const out = (await toolsOnMachine(work, run)).filter(({ productId }) => !product || productId === product);
  if (out.length === 0) throw new Refusal('cabinetEvent.error.noToolOnMachine', { machine: machine.name });
  return [...new Set(out.map(({ toolId }) => toolId))];
}

/** Adds cutting time to the tools that are named, or else to those that were out on the machine. */
export async function bookRunTime(work: Work, event: EventOf<'runTime'>, occurredAt: number) {
  await addRunTime(work, await toolsMeant(work, event, occurredAt), event.seconds * 1000, occurredAt);
}
