import * as z from 'zod';
import { permissionsOf, type Route } from '../core/api/route';

/** The caller's own permissions that are refused on this row: it is beyond their scope, or holds more than they do. */
export const withheld = z.array(z.string());

/** Another backend's rows withhold nothing. */
export const isOffered = (row: { withheld?: readonly string[] }, { permission }: Route) =>
  !permissionsOf(permission).some((one) => row.withheld?.includes(one));
