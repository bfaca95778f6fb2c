import { lotActions } from '@shared/production/lot-actions';
import type { LotRow } from '@shared/production/lot-rows';
import { useBulk } from '@renderer/kit/actions/bulk';
import { useT } from '@renderer/state/i18n';

const name = ({ lotCode, partName }: LotRow) => `${lotCode} · ${partName}`;

/** With the version that was shown, nobody books pieces that they have not seen. */
const asShown = ({ id, version }: LotRow) => ({ lotId: id, version });

/** What books all the waiting pieces of several lots. */
export function useTickedLots() {
  const t = useT();
  const bulk = useBulk();
  return {
    pass: (ticked: readonly LotRow[]) =>
      bulk(ticked, {
        label: t('quality.passWhole'),
        route: lotActions.inspect,
        suits: ({ held }) => !held,
        lead: t('quality.passWholeLead'),
        name,
        about: ({ awaiting }) => `× ${awaiting}`,
        input: (lot) => ({ ...asShown(lot), accepted: lot.awaiting }),
        fields: (field) => [field.text('note')],
      }),
    reworked: (ticked: readonly LotRow[]) =>
      bulk(ticked, {
        label: t('action.reworked'),
        route: lotActions.reworked,
        lead: t('quality.reworkHint'),
        name,
        about: ({ rework }) => `× ${rework}`,
        input: (lot) => ({ ...asShown(lot), quantity: lot.rework }),
        fields: (field) => [field.text('note')],
      }),
    stockIn(ticked: readonly (LotRow & { lastLocation: string })[]) {
      const placeOf = ({ lastLocation }: { lastLocation: string }, typed?: string) => typed?.trim() || lastLocation;
      const required = ticked.some(({ lastLocation }) => !lastLocation);
      const hint = t(required ? 'stockIn.oneLocation' : 'stockIn.ownLocations');
      return bulk(ticked, {
        label: t('action.stockIn'),
        route: lotActions.stockIn,
        name,
        about: (lot, { location }) => [`× ${lot.toStock}`, placeOf(lot, location)].filter(Boolean).join(' → '),
        input: (lot, { location }) => ({ ...asShown(lot), quantity: lot.toStock, location: placeOf(lot, location) }),
        fields: (field) => [field.text('location', { required, hint }), field.text('note')],
      });
    },
  };
}
