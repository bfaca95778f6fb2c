// How forms and buttons that issue tools show what a limit says.
import { Button } from 'antd';
import { stoppedByLimit, type TakeWarnings } from '@shared/crib/override';
import { ApiError } from '@renderer/api/error';
import { usePage } from '@renderer/kit/page-context';
import { feedback } from '@renderer/state/feedback';
import { translate, useT } from '@renderer/state/i18n';
import { OverrideDialog, type StopShown } from './OverrideDialog';

/** Undefined for any other failure. */
export function stopIn(error: unknown): StopShown | undefined {
  const stop = error instanceof ApiError ? stoppedByLimit.safeParse(error.reply.data).data : undefined;
  return stop && { ...stop, text: (error as ApiError).message };
}

export function showWarnings({ warnings = [] }: { warnings?: TakeWarnings }) {
  for (const { message } of warnings)
    feedback().notification.warning({ title: translate('override.warned'), description: message, duration: 15 });
}

function AskForeman({ stop, onAllowed }: { stop: StopShown; onAllowed: () => void }) {
  const t = useT();
  const { show } = usePage();
  return (
    <Button autoFocus onClick={() => show(<OverrideDialog stop={stop} onAllowed={onAllowed} />)}>
      {t('override.title')}
    </Button>
  );
}

/** For a `DialogForm` that takes tools. */
export const underLimits = {
  onDone: showWarnings,
  remedy(refusal: ApiError, _dismiss: () => void, sendAgain: () => void) {
    const stop = stopIn(refusal);
    return stop && <AskForeman stop={stop} onAllowed={sendAgain} />;
  },
};
