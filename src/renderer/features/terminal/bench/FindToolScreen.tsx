import { useEffect, useState } from 'react';
import { useLocation, useNavigate, useSearchParams } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import { call } from '../api/call';
import { useRead } from '../api/queries';
import { useAccount } from '../api/session';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/Loaded';
import { showFailure } from '../kit/Result';
import { Row } from '../kit/Row';
import { Scanner } from '../kit/Scanner';
import { Screen } from '../kit/Screen';
import { routes } from './routes';
import { dotted, nameOf } from './words';

type Labelled = Received<typeof routes.labelled>;
type AddressOf = (tool: { productId: number; code?: string | null; slotId?: number | null }) => string;
interface ListProps {
  userId: number;
  addressOf: AddressOf;
}

const typingPause = 250;

function Matches({ text, userId, addressOf }: ListProps & { text: string }) {
  const read = useRead(routes.find, { text, mode: 'take', userId }, { keepPrevious: true });
  return (
    <Loaded read={read}>
      {({ products, more }) => (
        <>
          {products.length === 0 && <p className="empty">{t('bench.find.none')}</p>}
          {products.map((product) => (
            <Row
              key={product.productId}
              title={nameOf(product)}
              detail={dotted(
                product.brandName,
                product.places.map(({ name }) => name).join(', ') ||
                  t(product.atAttendant ? 'bench.tool.atAttendant' : 'bench.tool.none'),
              )}
              to={addressOf(product)}
            />
          ))}
          {more && products.length > 0 && <p className="muted">{t('bench.find.more')}</p>}
        </>
      )}
    </Loaded>
  );
}

function InHand({ userId, addressOf }: ListProps) {
  return (
    <Loaded read={useRead(routes.held, { userId })}>
      {({ held, parked }) => (
        <>
          <h2>{t('bench.tool.yours')}</h2>
          {held.length + parked.length === 0 && <p className="empty">{t('bench.find.nothingHeld')}</p>}
          {held.map((pile) => (
            <Row
              key={pile.id}
              title={`${nameOf(pile)} × ${pile.quantity}`}
              detail={dotted(pile.brandName, pile.code)}
              end={pile.overdue && <span className="tag bad">{t('bench.find.overdue')}</span>}
              to={addressOf(pile)}
            />
          ))}
          {parked.map((pile) => (
            <Row
              key={pile.id}
              title={`${nameOf(pile)} × ${pile.quantity}`}
              detail={dotted(t('bench.tool.parked'), pile.placeName, pile.code)}
              to={addressOf(pile)}
            />
          ))}
        </>
      )}
    </Loaded>
  );
}

export default function FindToolScreen() {
  const navigate = useNavigate();
  const job = useSearchParams()[0].get('job');
  const isTab = useLocation().pathname === '/tools';
  const userId = useAccount()?.user.userId ?? 0;
  const [typed, setTyped] = useState('');
  const [text, setText] = useState('');
  const [scanning, setScanning] = useState(false);
  const [inBin, setInBin] = useState<Labelled>([]);
  useEffect(() => {
    const timer = setTimeout(() => setText(typed.trim()), typingPause);
    return () => clearTimeout(timer);
  }, [typed]);

  const addressOf: AddressOf = ({ productId, code, slotId }) =>
    `/tool/${productId}?${new URLSearchParams({ ...(job && { job }), ...(code && { code }), ...(slotId && { slot: `${slotId}` }) })}`;

  /** False if it is no tool's label. */
  async function openLabel(label: string) {
    const products = await call(routes.labelled, { text: label });
    const [first, second] = products;
    if (!first) return false;
    setScanning(false);
    if (second) setInBin(products);
    else await navigate(addressOf(first));
    return true;
  }
  async function onCode(label: string) {
    if (label.length > 200 || !(await openLabel(label))) throw new Error(t('bench.find.notATool'));
  }

  if (scanning)
    return (
      <Screen title={t('bench.find.scan')} back={() => setScanning(false)}>
        <Scanner prompt={t('bench.find.prompt')} onCode={onCode} />
      </Screen>
    );
  return (
    <Screen
      title={t(isTab ? 'bench.find.title' : 'bench.find.forJob')}
      back={!isTab}
      footer={
        <Button icon="scan" onClick={() => setScanning(true)}>
          {t('bench.find.scan')}
        </Button>
      }
    >
      <form
        role="search"
        // A hand scanner types its label here, and then Enter.
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim()) openLabel(typed.trim()).catch(showFailure);
        }}
      >
        <input
          type="search"
          maxLength={100}
          aria-label={t('bench.find.hint')}
          placeholder={t('bench.find.hint')}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setInBin([]);
          }}
        />
      </form>
      {inBin.map((one) => (
        <Row key={one.productId} title={nameOf(one)} detail={one.brandName} to={addressOf(one)} />
      ))}
      {inBin.length === 0 && text && <Matches text={text} userId={userId} addressOf={addressOf} />}
      {inBin.length === 0 && !text && <InHand userId={userId} addressOf={addressOf} />}
    </Screen>
  );
}
