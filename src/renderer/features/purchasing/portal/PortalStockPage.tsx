import { portalPlaces, portalStock } from '@shared/purchasing/portal';
import { ColourTag } from '@renderer/kit/StatusTag';
import { Views } from '@renderer/kit/Views';
import { useT } from '@renderer/state/i18n';
import { PortalList } from './PortalList';

export default function PortalStockPage() {
  const t = useT();
  const emptyHint = t('portal.noProducts');
  const lowTag = <ColourTag colour="orange">{t('portal.field.low')}</ColourTag>;
  const byProduct = <PortalList of={portalStock} cells={{ low: ({ low }) => low && lowTag }} emptyHint={emptyHint} />;
  return (
    <Views
      views={[
        { name: 'products', label: t('portal.byProduct'), content: byProduct },
        { name: 'places', label: t('portal.byPlace'), content: <PortalList of={portalPlaces} emptyHint={emptyHint} /> },
      ]}
      filtered="products"
    />
  );
}
