import { placeKinds, type PlaceKind } from '@shared/stock/tool-flow';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { slotLabel, slotsWithCabinet } from '../slots/slot-access';

type MaybePlace = readonly [kind: PlaceKind | null, id: number | null];

/** Looks up the names of many places at once, and gives the function that names each. */
export async function placeNamer({ db, t }: Reading, places: readonly MaybePlace[]) {
  const lookups = {
    slot: async (ids: number[]) => {
      const slots = await slotsWithCabinet(db)
        .select(['slot.id', 'cabinet.name as cabinetName', 'position'])
        .where('slot.id', 'in', ids)
        .execute();
      return slots.map((slot) => ({ id: slot.id, name: slotLabel(slot) }));
    },
    person: (ids: number[]) =>
      db.selectFrom('user').select(['id', 'nickName as name']).where('id', 'in', ids).execute(),
    storeroom: (ids: number[]) => db.selectFrom('storeroom').select(['id', 'name']).where('id', 'in', ids).execute(),
  };

  const names = new Map<string, string>();
  for (const [kind, lookUp] of Object.entries(lookups)) {
    const wanted = new Set(places.flatMap(([place, id]) => (place === kind && id !== null ? id : [])));
    for (const ids of batches([...wanted]))
      for (const { id, name } of await lookUp(ids)) names.set(`${kind} ${id}`, name);
  }
  return (kind: PlaceKind | null, id: number | null) =>
    kind ? (names.get(`${kind} ${id}`) ?? t(placeKinds.label(kind))) : '';
}
