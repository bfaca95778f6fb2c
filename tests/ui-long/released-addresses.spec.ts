import { expect } from '@playwright/test';
import { test } from '../support/browser';
import { pageArea } from '../support/console';
import { menuPages } from '../support/menu';
import { navigate } from '../support/page-audit';

/** Every address of the first release, and the page that it opened. Nothing is ever taken off this list. */
const released = Object.entries({
  '/index': 'OverviewPage',
  '/production/workOrders': 'PartRequestsPage',
  '/workorder/workorder/wait': 'WaitingPage',
  '/production/order/order': 'OrdersPage',
  '/production/plans': 'PlansPage',
  '/production/output': 'OutputPage',
  '/production/quality/addQuality': 'QualityPage',
  '/production/stock/addStock': 'StockInPage',
  '/production/goods': 'GoodsPage',
  '/production/trace': 'TracePage',
  '/cutlerycabinet/index': 'DashboardPage',
  '/cutlerycabinet/counter': 'CounterPage',
  '/cutlerycabinet/slots': 'SlotsPage',
  '/cutlerycabinet/holdings': 'HoldingsPage',
  '/cutlerycabinet/workOrders': 'CabinetOrdersPage',
  '/cutlerycabinet/approvals': 'ApprovalsPage',
  '/cutlerycabinet/alarms': 'AlarmsPage',
  '/stock/inventory': 'InventoryPage',
  '/stock/products': 'ProductStockPage',
  '/stock/stores': 'StoresPage',
  '/stock/plans': 'FillsPage',
  '/stock/refill': 'RefillPage',
  '/stock/purchase': 'PurchasePage',
  '/stock/counts': 'CountsPage',
  '/stock/discrepancies': 'DiscrepanciesPage',
  '/stock/ledger': 'LedgerPage',
  '/stock/check': 'StockCheckPage',
  '/tools/records': 'RecordsPage',
  '/tools/storage': 'StoragePage',
  '/tools/returns': 'ReturnsPage',
  '/tools/regrinding': 'RegrindingPage',
  '/tools/scrap': 'ScrapPage',
  '/reports/toolBoard': 'ToolBoardPage',
  '/reports/cost': 'CostPage',
  '/reports/statement': 'StatementPage',
  '/catalogue/products': 'ProductsPage',
  '/catalogue/categories': 'CategoriesPage',
  '/catalogue/brands': 'BrandsPage',
  '/catalogue/cabinets': 'CabinetsPage',
  '/catalogue/storerooms': 'StoreroomsPage',
  '/catalogue/parts': 'PartsPage',
  '/catalogue/machines': 'MachinesPage',
  '/catalogue/shifts': 'ShiftsPage',
  '/kanban/main': 'BoardPage',
  '/kanban/bigScreen': 'WallPage',
  '/kanban/devices': 'DevicesPage',
  '/system/user': 'UsersPage',
  '/system/role': 'RolesPage',
  '/system/dept': 'OrgsPage',
  '/system/menu': 'MenusPage',
  '/system/dict': 'DictionariesPage',
  '/system/config': 'ParametersPage',
  '/system/syscode': 'NumberRulesPage',
  '/system/messages': 'MessagesPage',
  '/system/backup': 'BackupsPage',
  '/system/tables': 'TablesPage',
  '/monitor/online': 'OnlinePage',
  '/monitor/job': 'JobsPage',
  '/monitor/deliveries': 'DeliveriesPage',
  '/monitor/cabinetEvents': 'CabinetLogPage',
  '/monitor/operlog': 'OperationLogPage',
  '/monitor/logininfor': 'SignInLogPage',
  '/user/profile': 'ProfilePage',
  '/dict/type/data/1': 'DictionaryDataPage',
  '/code/detl/1': 'NumberSegmentsPage',
  '/production/equaccset': 'ColumnsPage',
  '/job/log': 'JobLogPage',
  '/gen/edit/1': 'DefinitionPage',
  '/production/order/detail/1': 'OrderPage',
});

/** Open tabs slow a browser down, so each test opens only so many. */
const atOnce = 23;

test.describe.configure({ mode: 'parallel' });

for (let first = 0; first < released.length; first += atOnce) {
  const some = released.slice(first, first + atOnce);

  test(`released addresses open their own pages, from ${some[0][0]} on`, async ({ page, demo }) => {
    test.setTimeout(60_000 + some.length * 15_000);
    // A page's code is fetched when it first shows, under the name of its file.
    const fetched: string[] = [];
    page.on('request', (request) => fetched.push(...(/(?<=\/)\w+Page(?=-[\w-]+\.js$)/.exec(request.url()) ?? [])));
    await demo.open(page, '/404');
    await page.getByText('This page does not exist').waitFor();

    for (const [address, code] of some) {
      fetched.length = 0;
      await navigate(page, address);
      await expect.poll(() => fetched, address).toContain(code);
      await expect(page.locator('[data-left]:not([hidden])')).toHaveCount(0);
      await expect(pageArea(page), address).toContainText(/\S/);
      await expect(pageArea(page), address).not.toContainText('Something went wrong on this page');
      expect(new URL(page.url()).pathname).toBe(address);
      for (const { title } of menuPages.filter((one) => one.address === address))
        await expect(page.locator('.navbar-trail li').last()).toHaveText(title);
    }
  });
}
