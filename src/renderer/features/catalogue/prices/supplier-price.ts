import { useId } from 'react';
import { supplierPrices } from '@shared/catalogue/prices';
import { useRead } from '@renderer/api/queries';

/** What one piece costs at the supplier whose name is being typed, if that one has listed a price. */
export function useSupplierPrice(productId: number | undefined, supplierName: string | null | undefined) {
  const enabled = !!productId && !!supplierName;
  const input = { productId: productId ?? 0, supplierName };
  const { data } = useRead(supplierPrices.holding, input, { enabled, quiet: true, debounceKey: useId() });
  return (enabled && data?.price) || undefined;
}
