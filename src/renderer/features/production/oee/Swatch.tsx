import type { ValueOf } from '@shared/core/api/choices';
import type { timeKinds } from '@shared/production/oee';
import './oee.css';

export const Swatch = ({ kind }: { kind: ValueOf<typeof timeKinds> }) => (
  <i className="strip-swatch" data-time={kind} />
);
