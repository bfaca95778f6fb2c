import { alarmKinds } from '@shared/alarms/alarm-flow';
import type { WallData } from '@shared/boards/wall';
import { productTitle } from '@shared/catalogue/products';
import type { Translate } from '@shared/core/i18n/messages';
import { toolActions } from '@shared/stock/tool-flow';
import { useT } from '@renderer/state/i18n';
import { briefTime, Counts, fraction, Panel, WallList, type Entry } from './parts';

type Props = { board: WallData };

export function Crib({ board }: Props) {
  const t = useT();
  const cribFigures = [board.hasCabinets ? 'onHand' : 'inStorerooms', 'inUse', 'takenToday', 'returnedToday'] as const;
  return (
    <Panel title={t('wall.panel.crib')}>
      <Counts counts={cribFigures.map((name) => ({ name, label: t(`wall.figure.${name}`), value: board[name] }))} />
    </Panel>
  );
}

/** Low slots and products below their minimum, the empty ones first. */
export function lowEntries(board: WallData, t: Translate) {
  const slots = board.low.map(({ id, cabinetName, position, available, ...product }): Entry => ({
    id,
    name: productTitle(product),
    state: available === 0 ? t('slot.state.empty') : t('wall.left', { count: available }),
    tone: available === 0 ? 'bad' : 'warning',
    detail: `${cabinetName} ${position}`,
  }));
  const products = board.shortages.map(({ productId, name, inStock, minStock }): Entry => ({
    // Apart from the slots' ids.
    id: -productId,
    name,
    state: inStock === 0 ? t('wall.noneLeft') : t('wall.left', { count: inStock }),
    tone: inStock === 0 ? 'bad' : 'warning',
    detail: t('wall.minimum', { minStock }),
  }));
  return [...slots, ...products].toSorted((a, b) => Number(b.tone === 'bad') - Number(a.tone === 'bad'));
}

export function Low({ board }: Props) {
  const t = useT();
  return (
    <WallList
      title={t('wall.panel.low')}
      entries={lowEntries(board, t)}
      total={board.lowCount + board.belowMinimum}
      empty={t('wall.empty.low')}
    />
  );
}

export function Alarms({ board }: Props) {
  const t = useT();
  const entries = board.alarms.map(({ id, kind, objectName, raisedAt }): Entry => ({
    id,
    name: t(alarmKinds.label(kind)),
    state: briefTime(raisedAt, board.at),
    tone: 'warning',
    detail: objectName || t('alarm.wholeFactory'),
  }));
  return (
    <WallList
      title={t('wall.panel.alarms')}
      entries={entries}
      total={board.alarmCount}
      empty={t('wall.empty.alarms')}
    />
  );
}

export function Cabinets({ board }: Props) {
  const t = useT();
  const entries = board.cabinets.map(({ id, name, online, faulty, lastContactAt, onHand, maxQty }): Entry => ({
    id,
    name,
    state: t(!online ? 'cabinet.offline' : faulty ? 'cabinet.fault' : 'cabinet.online'),
    tone: faulty ? 'bad' : online ? 'good' : 'warning',
    detail:
      !online && lastContactAt ? t('cabinet.lastHeard', { time: briefTime(lastContactAt, board.at) }) : t('wall.stock'),
    figure: fraction(onHand, maxQty),
    progress: { part: onHand, whole: maxQty },
  }));
  return (
    <WallList
      title={t('wall.panel.cabinets')}
      entries={entries}
      total={board.cabinetCount}
      empty={t('wall.empty.cabinets')}
    />
  );
}

export function Latest({ board }: Props) {
  const t = useT();
  const entries = board.latest.map(({ id, occurredAt, action, person, quantity, ...product }): Entry => ({
    id,
    name: productTitle(product),
    state: `${t(toolActions.label(action))} ${quantity}`,
    tone: 'plain',
    detail: person,
    figure: briefTime(occurredAt, board.at),
  }));
  return <WallList title={t('wall.panel.latest')} entries={entries} empty={t('wall.empty.latest')} />;
}
