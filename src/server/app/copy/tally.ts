import { hash } from 'node:crypto';
import type { Value } from './source';

const comparable = (value: Value) => (value instanceof Uint8Array ? [hash('sha256', value)] : value);

/** A table's content as the sum of its rows' hashes, which depends neither on their order nor on holding them all. */
export class Tally {
  rows = 0;
  private sum = 0n;

  add(row: readonly Value[]) {
    this.rows += 1;
    this.sum += BigInt(`0x${hash('sha256', JSON.stringify(row.map(comparable)))}`);
  }

  equals(other: Tally) {
    return this.rows === other.rows && this.sum === other.sum;
  }
}
