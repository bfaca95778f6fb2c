import type { DatabaseSync } from 'node:sqlite';
import { derivedColumns } from '@server/catalogue/derived';
import type { Bulk } from './bulk';

/** Fills the derived columns of the products that were written without them. */
export function deriveProducts(database: DatabaseSync) {
  const products = database
    .prepare(
      `select product.*, brand.name as brand from product join brand on brand.id = brandId where searchText = ''`,
    )
    .all();
  let update;
  for (const { id, brand, ...product } of products) {
    const columns = derivedColumns(product, { name: brand, initials: '' });
    update ??= database.prepare(
      `update product set ${Object.keys(columns)
        .map((name) => `${name} = ?`)
        .join()} where id = ?`,
    );
    update.run(...Object.values(columns), id);
  }
}

export function fillMasterData({ database, insert, sizes, now }: Bulk) {
  const { cabinets, slots, products, people, machines } = sizes;
  const workshop = (number: string) => `2 + (${number}) % 10`;
  insert('org', 10, { id: 'i + 1', parentId: 1, name: "'车间 ' || i", createdAt: now });
  insert('user', people, {
    id: 'i + 1',
    orgId: workshop('i'),
    userName: "'u' || i",
    signInName: "'u' || i",
    nickName: "'员工' || i",
    badge: "'B' || i",
    passwordHash: "''",
    createdAt: now,
  });
  insert('machine', machines, { code: "'M' || i", name: "'机床 ' || i", orgId: workshop('i') });
  insert('storeroom', 1, { name: "'总库'", orgId: 1 });
  insert('category', 20, { name: "'分类 ' || i" });
  insert('brand', 30, { name: "'品牌 ' || i" });
  insert('supplier', 15, { name: "'供应商 ' || i", nameKey: "'供应商' || i", phone: "'555'" });
  insert('product', products, {
    productName: "'立铣刀 ' || (i % 97)",
    specification: "'D' || i || '×75'",
    categoryId: '1 + i % 20',
    brandId: '1 + i % 30',
    price: '(1000 + i * 7) * 100',
    materialCode: "printf('P%05d', i)",
    supplierId: '1 + i % 15',
    kind: "'returnable'",
    loanDays: 7,
    minStock: 'iif(i % 20, 10, 30)',
  });
  deriveProducts(database);
  insert('cabinet', cabinets, {
    name: "'刀具柜 ' || i",
    serialNumber: "'SN' || i",
    type: "'main'",
    usage: "'public'",
    orgId: workshop('i'),
    takeX: 10,
    takeY: 5,
    returnX: 1,
    returnY: 1,
    takeCapacity: 1000,
    returnCapacity: 1000,
    takeLimit: 10,
  });
  insert('slot', slots, {
    cabinetId: '1 + (i - 1) / 50',
    side: "'take'",
    x: '1 + (i - 1) % 10',
    y: '1 + (i - 1) % 50 / 10',
    position: 'char(65 + (i - 1) % 50 / 10) || (1 + (i - 1) % 10)',
    productId: `1 + i % ${products}`,
    onHand: 10,
    held: 10,
    maxQty: 1000,
    threshold: 2,
  });
  insert('slot', cabinets, { cabinetId: 'i', side: "'return'", x: 1, y: 1, position: "'R-A1'", maxQty: 1000 });
  insert('part', sizes.parts, { name: "'零件 ' || i", drawingNumber: "printf('DW-%05d', i)", revision: "'A'" });
  insert('operation', sizes.parts * 2, {
    partId: '(i + 1) / 2',
    sequence: '2 - i % 2',
    name: "iif(i % 2, '粗加工', '精加工')",
    seconds: 60,
  });
}
