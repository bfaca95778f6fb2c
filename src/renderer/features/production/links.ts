import type { LinkedPage } from '@renderer/kit/PageLink';

/** Where the built-in menu puts the pages that other pages link to. */
export const productionLinks = {
  parts: { path: '/catalogue/parts', permission: 'production:part:list' },
  workOrders: { path: '/production/workOrders', permission: 'workorder:workorder:list' },
  toAccept: { path: '/workorder/workorder/wait', permission: 'workorder:wait:list' },
  orders: { path: '/production/order/order', permission: 'production:order:list' },
  plans: { path: '/production/plans', permission: 'production:plan:list' },
  output: { path: '/production/output', permission: 'production:output:list' },
  quality: { path: '/production/quality/addQuality', permission: 'production:addQuality:list' },
  stockIn: { path: '/production/stock/addStock', permission: 'production:addStock:list' },
  goods: { path: '/production/goods', permission: 'production:goods:list' },
  /** Takes `lot`, a lot's number, or `deliveryNote`. */
  trace: { path: '/production/trace', permission: 'production:trace:view' },
  board: { path: '/kanban/main', permission: 'kanban:board:view' },
} satisfies Record<string, LinkedPage>;

export const orderPage = (id: number): LinkedPage => ({
  path: `/production/order/detail/${id}`,
  permission: 'production:order:list',
});
