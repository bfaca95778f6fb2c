import type { ReceivedRow } from '@shared/core/api/list';
import type { Translate } from '@shared/core/i18n/messages';
import { toolLife } from '@shared/tooling/life';
import { DrawerLink } from '@renderer/kit/Drawer';
import { formatNumber } from '@renderer/kit/format';
import { LifeDrawer } from './LifeDrawer';

type Row = ReceivedRow<typeof toolLife.list>;

export const lifeCells = (t: Translate) => ({
  measured: ({ operationId, productId, measured }: Row) => (
    <DrawerLink permission={toolLife.get.permission} drawer={<LifeDrawer {...{ operationId, productId }} />}>
      {measured === null ? t('toolLife.standing.tooFew') : formatNumber(measured)}
    </DrawerLink>
  ),
  spread: ({ spread }: Row) => (spread === null ? '-' : `± ${formatNumber(spread)}`),
  difference: ({ difference }: Row) =>
    difference === null ? '-' : `${difference > 0 ? '+' : ''}${difference.toFixed(1)}`,
});
