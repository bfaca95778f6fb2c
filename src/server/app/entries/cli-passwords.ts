import type { Logger } from 'pino';
import { linkedCabinets } from '@server/cabinet-link/cabinets/linked';
import { openFactory, type FactoryOptions } from '../open-factory';

/** Prints the cabinets' lines of a Mosquitto password file. They hold hashes, not secrets. */
export async function runCabinetPasswords({ location, demo }: Omit<FactoryOptions, 'log'>, log: Logger) {
  const { database } = await openFactory({ location, demo, log });
  try {
    for (const { serialNumber, hash } of await linkedCabinets(database.reader).orderBy('id').execute())
      console.log(`${serialNumber}:${hash}`);
  } finally {
    await database.close();
  }
}
