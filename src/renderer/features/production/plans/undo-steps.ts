// The changes of the schedule that this user has made in this window, and can take back.
import { create } from 'zustand';
import { onSittingEnd } from '@renderer/state/session';

/** The latest last. */
export const useUndoSteps = create<{ steps: readonly { id: number; label: string }[] }>(() => ({ steps: [] }));

onSittingEnd(() => useUndoSteps.setState({ steps: [] }));

/** `id` is an answer's `undoId`, and `label` says in a few words what was done. */
export function rememberUndo(id: number | null, label: string) {
  if (id !== null) useUndoSteps.setState(({ steps }) => ({ steps: [...steps, { id, label }] }));
}
