import type { Refusal } from '@server/core/refusal';

/** Hears what cabinets publish. Of a message that was too large to be read, it hears only the size. */
export type BrokerListener = (topic: string, payload: Uint8Array | number, retained: boolean) => void;

export interface Broker {
  /** Where cabinets connect. */
  addresses: string[];
  /** Why nothing can be heard at the moment. */
  problem: () => Refusal | undefined;
  publish: (topic: string, payload: string) => void;
  /** Drops the clients whose secret has changed, and those without TLS once that is no longer allowed. */
  reviewClients?: () => Promise<void>;
  close: () => Promise<void>;
}
