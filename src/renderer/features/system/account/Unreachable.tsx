import { Button } from 'antd';
import { Failure } from '@renderer/kit/Failure';
import { useT } from '@renderer/state/i18n';
import { dropToken } from '@renderer/state/session';
import { EntryFrame } from './EntryFrame';
import { ServerLine } from './ServerLine';

/** For a signed-in user whose server does not answer when the app opens. */
export function Unreachable({ message, onRetry }: { message: string; onRetry: () => unknown }) {
  const t = useT();
  return (
    <EntryFrame>
      <Failure message={message} onRetry={onRetry} />
      <Button type="link" block onClick={dropToken}>
        {t('common.signInAgain')}
      </Button>
      <ServerLine />
    </EntryFrame>
  );
}
