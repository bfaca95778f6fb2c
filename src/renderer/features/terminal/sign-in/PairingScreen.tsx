import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { call } from '../api/call';
import { routes } from '../api/routes';
import { useTablet } from '../api/tablet';
import { t } from '../api/texts';
import { Loaded } from '../kit/Loaded';
import { Screen } from '../kit/Screen';

const pollInterval = 2000;
/** A code lasts five minutes. */
const renewal = 290_000;

export function PairingScreen({ onBack }: { onBack: () => void }) {
  const offer = useQuery({
    queryKey: [routes.pairingCode.path],
    queryFn: () => call(routes.pairingCode, { kind: 'terminal' }),
    refetchInterval: renewal,
    // Whoever goes to another window to enter the code must find it unchanged.
    staleTime: renewal,
    gcTime: 0,
  });
  const token = offer.data?.token;
  useEffect(() => {
    if (!token) return undefined;
    const ask = () =>
      void call(routes.tablet, {}, { token }).then(
        (self) => self && useTablet.setState({ tablet: { ...self, token } }),
        console.warn,
      );
    const timer = setInterval(ask, pollInterval);
    return () => {
      clearInterval(timer);
      // The code may have been entered at the last moment.
      ask();
    };
  }, [token]);

  return (
    <Screen title={t('terminal.tablet.pair')} back={onBack}>
      <p>{t('terminal.tablet.why')}</p>
      <Loaded read={offer}>
        {({ code }) => (
          <p className="card figure centred" role="status">
            {code.replace(/^.../, '$& ')}
          </p>
        )}
      </Loaded>
      <p>{t('terminal.tablet.how')}</p>
    </Screen>
  );
}
