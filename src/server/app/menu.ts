import type { MenuEntry } from '@server/system/declarations';

type Key = MenuEntry['key'];

const group = (key: Key, sort: number, path: string, icon: string): MenuEntry => ({
  key,
  under: null,
  sort,
  path,
  icon,
});

const withViews = (key: Key, [under, sort]: [Key | null, number], icon: string): MenuEntry => ({
  key,
  under,
  sort,
  path: key,
  icon,
  hasViews: true,
});

/** The directories that the modules put their pages in. */
export const directories = [
  group('production', 20, 'production', 'build'),
  group('crib', 30, 'cutlerycabinet', 'cabinet'),
  group('stock', 40, 'stock', 'stock'),
  group('reports', 50, 'reports', 'chart'),
  group('catalogue', 60, 'catalogue', 'dict'),
  { ...group('portal', 65, 'portal', 'shop'), forSuppliers: true },
  group('system', 70, 'system', 'system'),

  withViews('home', [null, 10], 'home'),
  withViews('orders', ['production', 10], 'form'),
  withViews('finishedGoods', ['production', 50], 'goods'),
  withViews('atCounter', ['crib', 20], 'scan'),
  withViews('atCabinets', ['crib', 30], 'cabinet'),
  withViews('toolsOut', ['crib', 40], 'tool'),
  withViews('toolsBack', ['crib', 50], 'return'),
  withViews('approving', ['crib', 60], 'approval'),
  withViews('onHand', ['stock', 10], 'stock'),
  withViews('refilling', ['stock', 20], 'refill'),
  withViews('buying', ['stock', 30], 'cart'),
  withViews('counting', ['stock', 40], 'count'),
  withViews('books', ['stock', 50], 'log'),
  withViews('costAndLife', ['reports', 10], 'money'),
  withViews('machineUse', ['reports', 15], 'machine'),
  withViews('productRange', ['catalogue', 10], 'tags'),
  withViews('supply', ['catalogue', 20], 'shop'),
  withViews('partRange', ['catalogue', 30], 'build'),
  withViews('places', ['catalogue', 50], 'place'),
  withViews('calendar', ['catalogue', 60], 'calendar'),
  withViews('people', ['system', 10], 'peoples'),
  withViews('messaging', ['system', 30], 'message'),
  withViews('settings', ['system', 60], 'system'),
  withViews('advanced', ['system', 70], 'code'),
];
