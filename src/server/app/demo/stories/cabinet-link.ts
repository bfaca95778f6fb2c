import type { SlotEvent } from '@shared/cabinet-link/protocol';
import { cabinetActor } from '@server/cabinet-link/cabinets/linked';
import { applyEvent } from '@server/cabinet-link/events/apply';
import { closeDiscrepancy } from '@server/cabinet-link/events/discrepancies';
import { describeEvent, keepDiscrepancy, writeEntry } from '@server/cabinet-link/events/journal';
import { findRow } from '@server/core/db/rows';
import { Refusal, found } from '@server/core/refusal';
import { daysAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { machinist } from './loans';

/** A cabinet on trial reports a take. It then reports one of more than it may hand out, and one with a visitor's badge. */
export async function* tryCabinetLink(stage: Stage): Story {
  const slot = found(stage.everyday.find(({ product }) => product.consumable));
  const home = found(await findRow(stage.present.tx, 'cabinet', slot.cabinetId));
  const cabinet = found(await findRow(stage.present.tx, 'cabinet', home.mainCabinetId ?? home.id));
  const person = machinist(stage, slot, 1).id;
  const takes = [
    { person, quantity: 1 },
    { person, quantity: 8 },
    { badge: 'V001', quantity: 2 },
  ];

  for (const [index, take] of takes.entries()) {
    yield daysAgo(stage, 4 - index, 10.3);
    const work = stage.workOf(cabinetActor(cabinet));
    const event: SlotEvent = { type: 'take', at: work.now, slot: slot.id, ...take };
    const about = await describeEvent(work, cabinet, event);
    const entry = { ...about, stream: 'trial', seq: index + 1, payload: JSON.stringify(event), occurredAt: work.now };
    try {
      // A take is refused before it has changed anything.
      await writeEntry(work, cabinet, entry, await applyEvent(work, cabinet, event, null));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const id = await keepDiscrepancy(work, cabinet, entry, error);
      if (take.person)
        await closeDiscrepancy(stage.workOf(stage.accounts.attendant), {
          id,
          note: '称重传感器误报，已盘点，数量无误',
        });
    }
  }
}
