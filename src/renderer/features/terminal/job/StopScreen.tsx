import './job.css';
import { useState } from 'react';
import { submit, useRead } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/Loaded';
import { showResult } from '../kit/Result';
import { Screen, useBack } from '../kit/Screen';
import { routes } from './routes';
import { useAddressId } from './use-job';

export default function StopScreen() {
  const machineId = useAddressId();
  const goBack = useBack();
  const reasons = useRead(routes.stopReasons, {});
  const [note, setNote] = useState('');
  async function stop(reason: string, label: string) {
    await submit(routes.stop, { machineId, reason, note });
    showResult({ tone: 'good', title: t('terminalJob.done.stop'), detail: label });
    goBack();
  }
  return (
    <Screen title={t('terminalJob.whyStop')} back>
      <label>
        {t('terminalJob.note')}
        <input value={note} maxLength={200} onChange={({ target }) => setNote(target.value)} />
      </label>
      <Loaded read={reasons}>
        {(all) => (
          <div className="two-columns at-thumb">
            {all.map(({ value, label, isFault }) => (
              <Button key={value} tone={isFault ? 'bad' : 'plain'} onClick={() => stop(value, label)}>
                {label}
              </Button>
            ))}
          </div>
        )}
      </Loaded>
    </Screen>
  );
}
