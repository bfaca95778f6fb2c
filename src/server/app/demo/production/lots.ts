import { lotActions } from '@shared/production/lot-actions';
import { hour, minute } from '@shared/core/time';
import type { Story } from '../timeline';
import type { Works } from './works';

/** The more often a defect is listed, the likelier it is. */
const mendable = ['burr', 'burr', 'burr', 'finish', 'finish', 'thread', 'missed'];
const fatal = ['size', 'size', 'size', 'size', 'form', 'form', 'damage', 'material'];

/** From the last operation into the store. The waits are long enough that each queue always holds something. */
export async function* handleLot(
  works: Works,
  lotId: number,
  pieces: number,
  needsRework: boolean,
  scrapped: number,
): Story {
  const { call, random, after } = works;
  const { inspector, storekeeper, supervisor } = works.accounts;
  yield after(random.between(60, 150) * minute);
  const rework = pieces > 10 && (needsRework || random.chance(0.12)) ? random.between(2, 5) : 0;
  const rejected = scrapped + (pieces > 20 && random.chance(0.3) ? random.between(1, 2) : 0);
  const defects = [...(rework ? [random.pick(mendable)] : []), ...(rejected ? [random.pick(fatal)] : [])];
  await call(inspector, lotActions.inspect, { lotId, accepted: pieces - rework - rejected, rework, rejected, defects });

  if (rework) {
    yield after((needsRework ? 48 : 9) * hour);
    await call(supervisor, lotActions.reworked, { lotId, quantity: rework });
    yield after(40 * minute);
    await call(inspector, lotActions.inspect, { lotId, accepted: rework, note: '返工后复检合格' });
  }
  yield after(random.between(3, 11) * hour);
  const location = `成品库 ${random.pick(['A', 'B', 'C'])}-0${random.between(1, 8)}`;
  await call(storekeeper, lotActions.stockIn, { lotId, quantity: pieces - rejected, location });
}
