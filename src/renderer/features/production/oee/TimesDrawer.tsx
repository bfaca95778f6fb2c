import { machineTimes } from '@shared/production/oee';
import { Drawer } from '@renderer/kit/Drawer';
import { ListPage } from '@renderer/kit/list/ListPage';
import type { Filters } from '@renderer/kit/list/use-list';

/** The stretches behind a strip or a row of stops, in words. */
export const TimesDrawer = ({ title, chosen }: { title: string; chosen: Filters }) => (
  <Drawer size={900} title={title}>
    <ListPage source={machineTimes.list} exportRoute={machineTimes.export} fixed={chosen} />
  </Drawer>
);
