import { rule } from '../api/values';

interface Stock {
  planned: number;
  quantity: number;
  maxQty: number;
}

/** The pre-replenishment and the tools must fit into the slot together. */
export const fitsMaximum = ({ planned, quantity, maxQty }: Stock) => planned + quantity <= maxQty;

/** For `refine(fitsMaximum, overMaximum)`. */
export const overMaximum = rule('input.overMaximum', { field: 'planned' });
