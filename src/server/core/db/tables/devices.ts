import type { DeviceKind } from '@shared/system/pairing';
import type { Defaulted, Editable } from '../columns';

export interface DeviceTables {
  /** A paired wall screen or self-service counter. Revoking deletes it. */
  device: Editable & {
    kind: DeviceKind;
    name: string;
    orgId: number;
    tokenHash: string;
    pairedAt: number;
    pairerName: string;
    /** Unknown badge numbers and wrong PINs at a counter, since `firstWrongAt`. */
    wrongTries: Defaulted<number>;
    firstWrongAt: number | null;
    lastSeenAt: number | null;
    ip: Defaulted<string>;
  };
  /** The token is already with the device, and opens nothing until someone enters the code. */
  pairingCode: { code: string; kind: DeviceKind; tokenHash: string; ip: string; expiresAt: number };
}
