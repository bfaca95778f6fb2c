import type { ReactNode } from 'react';
import { bins } from '@shared/stock/bins';
import { Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { BinList } from './BinList';

/** Gives a page about storerooms their bins as a second view. */
export function WithBins({ label, children }: { label: string; children: ReactNode }) {
  const t = useT();
  if (!useCan()(bins.list)) return children;
  return (
    <Views
      views={[
        { name: 'list', label, content: children },
        { name: 'bins', label: t('bin.title'), content: <BinList /> },
      ]}
    />
  );
}
