import { useNavigate } from 'react-router-dom';
import { call } from '../api/call';
import { t } from '../api/texts';
import { Scanner } from '../kit/Scanner';
import { Screen } from '../kit/Screen';
import { routes } from './routes';

export default function ScanScreen() {
  const navigate = useNavigate();
  async function open(text: string) {
    const { kind, id, planId } = await call(routes.scan, { text });
    await navigate(planId ? `/job/${planId}` : `/${kind}/${id}`, { replace: true });
  }
  return (
    <Screen title={t('terminalJob.scan')} back>
      <Scanner prompt={t('terminalJob.scanPrompt')} onCode={open} />
    </Screen>
  );
}
