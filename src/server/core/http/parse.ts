import * as z from 'zod';
import { checkInput } from '@shared/core/api/check-input';
import { withRules } from '@shared/core/api/factory-rules';
import { routeKey, type Route } from '@shared/core/api/route';
import type { RequestContext, Reading } from '../context';
import { Refusal } from '../refusal';

export function parseInput<S extends z.ZodType>(
  route: { input: S; area: Route['area'] },
  raw: unknown,
  { now, settings, t }: RequestContext,
) {
  const checked = checkInput(route, raw, { ...settings, now }, t);
  if (checked.ok) return checked.value;
  const causes = Object.values(checked.fields).slice(0, 5).join(t('common.separator'));
  throw new Refusal('common.error.invalidInput', { causes }, { fields: checked.fields });
}

/** A handler's result as it goes on the wire. Whatever the route does not declare is dropped. */
export const encodeOutput = (route: Route, result: unknown, { settings }: RequestContext): unknown =>
  withRules(settings, () => z.encode(route.output, result));

/** A handler that forgot the data scope must fail in its first test, not leak in a factory. */
export function requireScopeApplied(route: Route, { scope }: Reading) {
  if (route.scope !== 'factory' && !scope.consulted) throw new Error(`${routeKey(route)} did not apply its data scope`);
}
