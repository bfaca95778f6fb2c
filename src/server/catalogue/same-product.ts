import { searchKey } from '@shared/core/search-text';

interface Described {
  productName: string;
  specification: string;
  brandName: string;
}

/** Equal for the same name, size and brand, however they are spelt: Φ8×20, Ø8x20 and D8*20 are one size. */
export const sameProductKey = ({ productName, specification, brandName }: Described) =>
  [productName, specification, brandName].map(searchKey).join('\n');
