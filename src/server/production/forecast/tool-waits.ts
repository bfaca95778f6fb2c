// Which work would wait for a tool. The module that knows the tools answers, and the schedule only marks that work.
import { formatDate } from '@shared/core/time';
import { arrivalWords, type ToolArrival } from '@shared/production/tool-arrival';
import type { Reading } from '@server/core/context';
import { hooksOf } from '@server/core/module';
import type { Forecast } from './forecast';

/** One job lacks one tool. */
export interface ToolWait {
  orderId: number;
  stepId: number;
  /** Null for pieces without a plan, and 0 for a plan that a preview would add. */
  planId: number | null;
  machineId: number | null;
  tool: string;
  /** If it is on order. */
  arrival?: ToolArrival;
}

declare module '@server/core/module' {
  interface Hooks {
    /** For the whole factory, as it is stored or as a preview supposes it. The earliest job is first. */
    toolWaits: (reading: Reading, supposed?: Forecast) => Promise<readonly ToolWait[]>;
  }
}

const mostNamed = 4;

/** Each answer names the tools that are lacking, and is empty if none is. */
export function toolWaitsIn({ t, now, settings }: Reading, all: readonly ToolWait[]) {
  const byOrder = Map.groupBy(all, ({ orderId }) => orderId);
  const today = formatDate(now, settings.timeZone);
  const withArrival = ({ tool, arrival }: ToolWait) =>
    arrival ? t('schedule.arrival.ofTool', { tool, when: arrivalWords(t, arrival, today) }) : tool;

  function lackedBy(orderId: number, job: Partial<Pick<ToolWait, 'stepId' | 'planId' | 'machineId'>> = {}) {
    const fields = Object.keys(job) as (keyof typeof job)[];
    const waits = byOrder.get(orderId)?.filter((wait) => fields.every((field) => wait[field] === job[field])) ?? [];
    // Of several jobs that lack one tool, the last waits longest.
    const tools = [...new Map(waits.map((wait) => [wait.tool, wait])).values()].map(withArrival);
    const named = tools.slice(0, mostNamed).join(t('schedulePreview.comma'));
    return tools.length > mostNamed ? `${named} …` : named;
  }
  return {
    orderIds: [...byOrder.keys()],
    lackedBy,
    ofPlan: ({ orderId, id }: { orderId: number; id: number }) => lackedBy(orderId, { planId: id }),
  };
}

export type ToolWaits = ReturnType<typeof toolWaitsIn>;

export async function toolWaitsOf(reading: Reading, supposed?: Forecast) {
  const answers = await Promise.all(hooksOf(reading, 'toolWaits').map((hook) => hook(reading, supposed)));
  return toolWaitsIn(reading, answers.flat());
}

/** What work waits for, with the tools that it lacks first. */
export const withToolWait = ({ t }: Reading, tools: string, wait = '') =>
  [tools && t('schedule.wait.tools', { tools }), wait].filter(Boolean).join(t('common.separator'));
