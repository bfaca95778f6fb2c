import { useMemo, type ReactNode } from 'react';
import { withFieldLabels } from '@shared/core/i18n/messages';
import { TranslateContext, useT } from '../../state/i18n';
import { useColumnChoices } from './use-columns';

/** Below it, forms, details and messages call a field what its table's definition does. */
export function FieldLabels({ children }: { children: ReactNode }) {
  const t = useT();
  const labels = useColumnChoices().choices?.fields;
  const relabelling = useMemo(() => {
    // Another function would render the whole console again.
    if (!labels || Object.keys(labels).length === 0) return t;
    return withFieldLabels(t, (area, name) => labels[`${area}.${name}`] ?? t.field(area, name));
  }, [t, labels]);
  return <TranslateContext value={relabelling}>{children}</TranslateContext>;
}
