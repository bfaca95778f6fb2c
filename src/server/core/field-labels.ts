import { relabelledFields } from '@shared/core/api/column-choices';
import type { AnyListRoute } from '@shared/core/api/list';
import type { Area } from '@shared/core/i18n/messages';
import type { RequestContext } from './context';
import { endpointsOf } from './module';

/** The labels that table definitions give to fields, by `area.field`, in the caller's language. */
export function fieldLabels(context: RequestContext) {
  const lists = endpointsOf(context)
    .map(({ route }) => route)
    .filter((route): route is AnyListRoute => 'table' in route);
  return relabelledFields(lists, context.settings.tableDefinitions, context.language);
}

/** What a message calls a field: the same as its form does. */
export const fieldLabel = (context: RequestContext, area: Area, name: string) =>
  fieldLabels(context)[`${area}.${name}`] ?? context.t.field(area, name);
