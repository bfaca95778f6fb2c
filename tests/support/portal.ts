import { suppliers } from '@shared/catalogue/suppliers';
import { newOrders } from '@shared/crib/new-orders';
import { users } from '@shared/system/users';
import { password, type Shop } from './shop';

/** A supplier with a stocked slot, and a user of their own, who is signed in. */
export async function givenSupplier(
  { admin, given, as, companyId }: Shop,
  name: string,
  { slot = {}, product = {}, terms = {}, roleIds = [] } = {},
) {
  const stock = await given.stockedSlot({ ...slot, product: { ...product, supplierName: name } });
  const read = async () => (await admin.call(suppliers.list, {})).rows.find((row) => row.name === name);
  const change = async (fields: object) => admin.call(suppliers.edit, { ...(await read()), ...fields });
  const { id } = await change(terms);
  const userName = `${name}-rep`;
  const account = { userName, nickName: userName, deptId: companyId, badge: `${name}-badge`, password, roleIds };
  const { userId } = await admin.call(users.add, { ...account, supplierId: id });
  const refill = async (quantity: number, more = {}) => {
    const order = { name: 'Refill', receiverId: userId, lines: [{ slotId: stock.slotId, quantity }], ...more };
    return (await admin.call(newOrders.replenish, order)).orders[0];
  };
  return { ...stock, id, change, refill, account, user: { ...(await as(userId)), id: userId } };
}
