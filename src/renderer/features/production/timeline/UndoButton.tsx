import { UndoOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useEffect, useEffectEvent } from 'react';
import { schedule } from '@shared/production/schedule';
import { ApiError } from '@renderer/api/error';
import { submit } from '@renderer/api/queries';
import { useRunner } from '@renderer/kit/actions/action';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { useUndoSteps } from '../plans/undo-steps';
import { drawResult } from './edit-results';
import { tell } from './edits';

const forget = (id: number) =>
  useUndoSteps.setState(({ steps }) => ({ steps: steps.filter((step) => step.id !== id) }));

/** Takes back the user's last change of the schedule. So does Ctrl+Z, unless they are typing or a dialog is open. */
export function UndoButton() {
  const t = useT();
  const showing = useShowing();
  const { busy, start } = useRunner();
  const step = useUndoSteps(({ steps }) => steps.at(-1));

  function undo() {
    if (!step) return;
    const { id, label } = step;
    async function run() {
      try {
        drawResult(await submit(schedule.undo, { id }));
      } catch (error) {
        // A step that can no longer be undone must not bar the way to those before it.
        if (error instanceof ApiError && error.reply.error?.startsWith('schedule.error.undo')) forget(id);
        throw error;
      }
      forget(id);
      tell(t('timeline.undone', { step: label }));
    }
    // Named by its id, or two steps in quick succession would be taken for a double click.
    start({ label: String(id), run });
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, shiftKey, repeat, target } = event;
    if (key.toLowerCase() !== 'z' || !(ctrlKey || metaKey) || shiftKey || repeat) return;
    const isTyping = target instanceof HTMLInputElement && target.type !== 'radio' && target.type !== 'checkbox';
    if (
      (isTyping && target.value !== '') ||
      (target instanceof Element && target.closest('[role=dialog], .ant-drawer'))
    )
      return;
    event.preventDefault();
    undo();
  });
  useEffect(() => {
    if (!showing) return undefined;
    const listener = (event: KeyboardEvent) => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, [showing]);

  return (
    <Button
      icon={<UndoOutlined aria-hidden />}
      disabled={!step}
      loading={busy}
      title={step && t('timeline.undoHint', { step: step.label })}
      onClick={undo}
    >
      {t('timeline.undo')}
    </Button>
  );
}
