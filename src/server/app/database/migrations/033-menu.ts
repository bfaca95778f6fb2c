// Gathers the built-in pages into entries that are named for jobs. No address and no role's rights change.
import type { Row, Tx } from '@server/core/db/schema';
import type { Migration } from '../ddl';

type Stored = Row<'menu'>;

interface Item {
  key: string;
  icon?: string;
  /** A new directory's, in English, simplified and traditional Chinese. */
  names?: [string, string, string];
  views?: string[];
}

const entry = (key: string, icon: string, names: Item['names'], views: string): Item => ({
  key,
  icon,
  names,
  views: views.split(' '),
});

const groups: Record<string, Item[]> = {
  production: [
    entry('orders', 'form', ['Orders', '订单', '訂單'], 'productionWorkOrders toAccept productionOrders'),
    { key: 'productionPlans', icon: 'calendar' },
    { key: 'output', icon: 'edit' },
    { key: 'quality', icon: 'quality' },
    entry('finishedGoods', 'goods', ['Finished goods', '成品', '成品'], 'stockIn goods'),
    { key: 'trace', icon: 'trace' },
  ],
  crib: [
    { key: 'dashboard', icon: 'dashboard' },
    entry('atCounter', 'scan', ['Counter', '领还台', '領還櫃台'], 'counter'),
    entry('atCabinets', 'cabinet', ['Cabinets', '刀具柜', '刀具櫃'], 'slots inventory workOrders cabinetEvents'),
    entry('toolsOut', 'tool', ['Tools out', '在外刀具', '在外刀具'], 'holdings storage records'),
    entry('toolsBack', 'return', ['Returns', '回收与修磨', '回收與研磨'], 'returns regrinding scrap'),
    entry('approving', 'approval', ['Approvals', '审批', '簽核'], 'approvals'),
    { key: 'alarms', icon: 'alarm' },
  ],
  stock: [
    entry('onHand', 'stock', ['On hand', '现有库存', '現有庫存'], 'productStock stores toolBoard'),
    entry('refilling', 'refill', ['Refill', '补货', '補貨'], 'refill plans'),
    entry('buying', 'cart', ['Buying', '采购', '採購'], 'purchase'),
    entry('counting', 'count', ['Counts', '盘点', '盤點'], 'counts discrepancies'),
    entry('books', 'log', ['Ledger', '台账', '庫存帳'], 'ledger stockCheck'),
  ],
  reports: [
    entry('costAndLife', 'money', ['Tool cost and life', '刀具成本与寿命', '刀具成本與壽命'], 'cost'),
    { key: 'statement', icon: 'book' },
  ],
  catalogue: [
    entry('productRange', 'tags', ['Products', '刀具产品', '刀具產品'], 'products categories brands'),
    entry('supply', 'shop', ['Suppliers', '供应商', '供應商'], 'suppliers'),
    entry('partRange', 'build', ['Parts', '零件', '零件'], 'parts'),
    { key: 'machines', icon: 'machine' },
    entry('places', 'place', ['Places', '存放地点', '存放地點'], 'storerooms cabinets'),
    entry('calendar', 'calendar', ['Calendar', '工作日历', '行事曆'], 'calendarDays shifts downtime'),
  ],
  system: [
    entry('people', 'peoples', ['People', '人员', '人員'], 'users orgs'),
    { key: 'roles', icon: 'post' },
    entry('messaging', 'message', ['Messages', '消息', '訊息'], 'messages deliveries'),
    { key: 'devices', icon: 'monitor' },
    { key: 'backups', icon: 'backup' },
    entry('settings', 'system', ['Settings', '设置', '設定'], 'parameters numbering dictionaries apiKeys'),
    entry('advanced', 'code', ['Advanced', '高级', '進階'], 'menus tables jobs online operationLog signInLog'),
  ],
};
const top = [
  entry('home', 'home', ['Overview', '总览', '總覽'], 'overview board wall'),
  ...Object.keys(groups).map((key): Item => ({ key })),
];
const retired = ['tools', 'kanban', 'monitor'];

const renamed = [
  ['catalogue', 'nameEn', 'Master data', 'Set-up'],
  ['productionPlans', 'nameEn', 'Production plans', 'Schedule'],
  ['quality', 'nameEn', 'Quality check', 'Quality'],
  ['purchase', 'nameEn', 'Purchase list', 'What to buy'],
  ['purchase', 'nameZh', '采购清单', '采购建议'],
  ['purchase', 'nameTw', '採購清單', '採購建議'],
  ['statement', 'nameEn', 'Monthly statement', 'Month end'],
  ['statement', 'nameZh', '收发存月报', '月结'],
  ['statement', 'nameTw', '進銷存月報', '月結'],
  ['workOrders', 'nameEn', 'Work orders', 'Cabinet orders'],
] as const;

const switches = ['enabled', 'visible'] as const;

const readMenu = (tx: Tx) => tx.selectFrom('menu').selectAll().orderBy('sort').orderBy('id').execute();
const change = (tx: Tx, id: number, values: Partial<Stored>) =>
  tx.updateTable('menu').set(values).where('id', '=', id).execute();
const withKeys = (menu: Stored[], keys: string[]) =>
  keys.flatMap((key) => menu.filter(({ builtInKey }) => builtInKey === key));
const keysOf = ({ key, views }: Item) => views ?? [key];

/** Built-in entries were stored in their own order, so any other is the factory's. */
const isReordered = (menu: Stored[], parentId: number | null) =>
  menu
    .filter((row) => row.builtInKey && row.parentId === parentId)
    .some((row, index, all) => row.id < (all[index - 1]?.id ?? 0));

async function arrange(tx: Tx, before: Stored[], parentId: number | null, items: Item[]) {
  const keepsOrder = isReordered(before, parentId);
  for (const [index, item] of items.entries()) {
    const members = withKeys(before, keysOf(item));
    const [first] = members;
    if (!first) continue;
    const staying = members.filter((row) => row.parentId === parentId).map(({ sort }) => sort);
    const sort = keepsOrder && staying.length > 0 ? Math.min(...staying) : (index + 1) * 10;
    if (!item.names) {
      await change(tx, first.id, { parentId, sort, icon: first.icon || item.icon });
      continue;
    }
    const {
      key,
      icon,
      names: [nameEn, nameZh, nameTw],
    } = item;
    const { id } = await tx
      .insertInto('menu')
      .values({
        builtInKey: key,
        parentId,
        type: 'M',
        path: key,
        sort,
        icon,
        nameEn,
        nameZh,
        nameTw,
        createdAt: first.createdAt,
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    const ordered = keepsOrder && staying.length === members.length;
    for (const view of members) {
      const place = ordered ? view.sort : (keysOf(item).indexOf(view.builtInKey ?? '') + 1) * 10;
      await change(tx, view.id, { parentId: id, sort: place });
    }
  }
}

/**
 * A group that is disabled or hidden makes all in it so. Whatever was off through its group stays off, and nothing else
 * becomes so: each switch goes on the highest directory that holds only such entries.
 */
async function carrySwitches(tx: Tx, before: Stored[]) {
  const after = await readMenu(tx);
  const old = new Map(before.map((row) => [row.id, row]));
  const below = ({ id }: Stored) => after.filter(({ parentId }) => parentId === id);
  const isDirectory = (row: Stored) => row.type === 'M' && !!row.builtInKey && below(row).length > 0;

  for (const name of switches) {
    const wasOff = (row: Stored): boolean =>
      isDirectory(row) ? below(row).every(wasOff) : old.get(old.get(row.id)?.parentId ?? 0)?.[name] === 0;
    async function settle(row: Stored) {
      if (wasOff(row)) return void (await change(tx, row.id, { [name]: 0 }));
      if (!isDirectory(row)) return;
      await change(tx, row.id, { [name]: 1 });
      for (const child of below(row)) await settle(child);
    }
    for (const row of withKeys(
      after,
      top.map(({ key }) => key),
    ))
      await settle(row);
  }
}

/** One that still holds entries of the factory's own becomes the factory's, so that those keep their addresses. */
async function retireGroups(tx: Tx) {
  const menu = await readMenu(tx);
  for (const { id } of withKeys(menu, retired)) {
    if (menu.some(({ parentId }) => parentId === id)) await change(tx, id, { builtInKey: null });
    else {
      await tx.deleteFrom('roleMenu').where('menuId', '=', id).execute();
      await tx.deleteFrom('menu').where('id', '=', id).execute();
    }
  }
}

/** A role has a directory just when it has something in it. A role's form may take a directory alone for all that is in it. */
async function regrantDirectories(tx: Tx, before: Stored[]) {
  const menu = await readMenu(tx);
  const grants = await tx.selectFrom('roleMenu').selectAll().orderBy('roleId').execute();
  const inside = (id: number): number[] =>
    menu.filter(({ parentId }) => parentId === id).flatMap((row) => [row.id, ...inside(row.id)]);
  const own = new Set(before.filter(({ builtInKey }) => !builtInKey).map(({ id }) => id));
  for (const { id: menuId } of menu.filter(({ id, type }) => type === 'M' && !own.has(id))) {
    const ids = inside(menuId);
    const holders = new Set(grants.filter((grant) => ids.includes(grant.menuId)).map(({ roleId }) => roleId));
    await tx.deleteFrom('roleMenu').where('menuId', '=', menuId).execute();
    for (const roleId of holders) await tx.insertInto('roleMenu').values({ roleId, menuId }).execute();
  }
}

export const migrate: Migration = async ({ tx }) => {
  const before = await readMenu(tx);

  for (const { id, parentId, path } of before.filter((row) => row.builtInKey && row.type === 'C')) {
    const group = before.find((row) => row.id === parentId);
    if (!path.startsWith('/')) await change(tx, id, { path: group ? `/${group.path}/${path}` : `/${path}` });
  }
  for (const [key, column, was, name] of renamed)
    await tx
      .updateTable('menu')
      .set({ [column]: name })
      .where('builtInKey', '=', key)
      .where(column, '=', was)
      .execute();

  await arrange(tx, before, null, top);
  for (const [key, items] of Object.entries(groups))
    for (const { id } of withKeys(before, [key])) await arrange(tx, before, id, items);
  await carrySwitches(tx, before);
  await retireGroups(tx);
  await regrantDirectories(tx, before);
};
