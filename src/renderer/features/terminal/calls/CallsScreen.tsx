import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/Loaded';
import { Screen } from '../kit/Screen';
import { CallCard } from './CallCard';
import { useOpenCalls, type OpenCall } from './open-calls';

const isOwnConcern = ({ isMine, isForMe, answeredByMe }: OpenCall) => isMine || isForMe || answeredByMe;

export default function CallsScreen() {
  const read = useOpenCalls();
  const footer = (
    <Button tone={read.data?.mayAnswer ? 'plain' : 'primary'} icon="bell" to="/call">
      {t('help.call')}
    </Button>
  );
  return (
    <Screen title={t('help.title')} footer={footer}>
      <Loaded read={read}>
        {({ calls, mayAnswer }) => {
          const card = (call: OpenCall) => <CallCard key={call.id} call={call} mayAnswer={mayAnswer} />;
          const others = calls.filter((call) => !isOwnConcern(call));
          return (
            <>
              {calls.length === 0 && <p className="empty">{t('help.none')}</p>}
              {calls.filter(isOwnConcern).map(card)}
              {others.length > 0 && <h3>{t('help.others')}</h3>}
              {others.map(card)}
            </>
          );
        }}
      </Loaded>
    </Screen>
  );
}
