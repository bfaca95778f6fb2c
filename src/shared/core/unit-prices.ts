// Amounts are whole fen. A unit price is finer, in hundredths of a fen, and so is never added to an amount as it is.

export const unitPricesPerFen = 100;

/** What so many cost at a unit price, to the nearest fen. */
export const amountOf = (quantity: number, unitPrice: number) => Math.round((quantity * unitPrice) / unitPricesPerFen);

/** The unit price of one piece of a pack. */
export const piecePriceOf = (packPrice: number, packSize: number) => Math.round(packPrice / packSize);

/** One piece's part of an amount. The first pieces each take one of the fen that are left over, so the parts add up. */
export const shareOf = (amount: number, pieces: number, index: number) =>
  Math.floor(amount / pieces) + (index < amount % pieces ? 1 : 0);
