import { Alert, Button } from 'antd';
import { useEffect, useState } from 'react';
import { serverClock } from '@shared/system/clock';
import { minute } from '@shared/core/time';
import { useRead } from '../api/queries';
import { onDemand } from '../kit/on-demand';
import { CloseContext, PageContext, type PageHandle } from '../kit/page-context';
import { useCan } from '../state/account';
import { useT } from '../state/i18n';
import { noteServerTime } from '../state/server-clock';
import { reserveRoom } from './reserve-room';

const ClockDialog = onDemand(() => import('../features/system/clock/ClockDialog'));

/** The dialog belongs to no page: it covers the window, and has nothing worth keeping. */
const wholeWindow: PageHandle = { container: () => document.body, show() {}, holdUnsaved: () => () => {} };

/** Stands for as long as the server books nothing because of its clock. */
export function ClockBanner() {
  const t = useT();
  const mayConfirm = useCan()(serverClock.confirm);
  const [asking, setAsking] = useState(false);
  const { data, dataUpdatedAt } = useRead(serverClock.state, {}, { quiet: true, poll: minute });
  useEffect(() => data && noteServerTime(data.epoch, dataUpdatedAt), [data, dataUpdatedAt]);
  if (!data?.trouble) {
    if (asking) setAsking(false);
    return null;
  }

  const [now, booksAt] = [data.now.slice(0, -3), data.booksAt.slice(0, -3)];
  const said = t(`clock.banner.${data.trouble}`, { now, booksAt });
  return (
    <div ref={reserveRoom} className="clock-banner">
      <Alert
        banner
        type="error"
        title={mayConfirm ? said : `${said} ${t('clock.askAdministrator')}`}
        action={
          mayConfirm && (
            <Button size="small" onClick={() => setAsking(true)}>
              {t('clock.clockIsRight')}
            </Button>
          )
        }
      />
      {asking && (
        <PageContext value={wholeWindow}>
          <CloseContext value={() => setAsking(false)}>
            <ClockDialog trouble={data.trouble} booksAt={booksAt} />
          </CloseContext>
        </PageContext>
      )}
    </div>
  );
}
