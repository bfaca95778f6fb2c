import { productPage, type ProductPlace } from '@shared/crib/product-page';
import type { BoardColumn } from '@shared/stock/tool-board';
import { useRead } from '@renderer/api/queries';
import { useCan } from '@renderer/state/account';

export const usePlaces = (productId: number) =>
  useRead(productPage.places, { productId }, { enabled: useCan()(productPage.places), quiet: true });

export const usePace = (productId: number) =>
  useRead(productPage.pace, { productId }, { enabled: useCan()(productPage.pace), quiet: true });

export const under = (places: readonly ProductPlace[], ...stages: BoardColumn[]) =>
  places.filter(({ stage }) => stages.includes(stage));

type Counted = { [Key in keyof ProductPlace]: ProductPlace[Key] extends number ? Key : never }[keyof ProductPlace];

export const sumOf = (places: readonly ProductPlace[], ...keys: Counted[]) =>
  places.flatMap((place) => keys.map((key) => place[key])).reduce((sum, pieces) => sum + pieces, 0);
