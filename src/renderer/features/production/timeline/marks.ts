// Which bars stand out. It is a store, so that choosing one of some thousand renders only those that change.
import { create } from 'zustand';
import type { PlanFacts } from '@shared/production/timeline';

type Whereabouts = PlanFacts['ofOrder'][number];

interface Marks {
  chosen: { id: number; orderId: number } | null;
  /** A plan that the timeline is to bring into view. */
  sought: Whereabouts | null;
  /** The plans that the last edit changed. */
  changed: ReadonlySet<number>;
  /** Counts the edits that have been drawn. */
  edits: number;
}

export const useMarks = create<Marks>(() => ({ chosen: null, sought: null, changed: new Set(), edits: 0 }));

export const choose = (plan: Marks['chosen']) =>
  useMarks.setState({ chosen: plan && { id: plan.id, orderId: plan.orderId }, sought: null, changed: new Set() });

export function seek(plan: Whereabouts) {
  choose(plan);
  useMarks.setState({ sought: plan });
}
