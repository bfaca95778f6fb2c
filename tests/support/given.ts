import { brands } from '@shared/catalogue/brands';
import { cabinets } from '@shared/stock/cabinets';
import { categories } from '@shared/catalogue/categories';
import { products } from '@shared/catalogue/products';
import { slots } from '@shared/stock/slots';
import { loading } from '@shared/stock/loading';
import type { Client } from './client';

/** Sets a crib up through its routes. Whatever a test does not mention gets an ordinary value. */
export function givenCrib(admin: Client, companyId: number, prefix = '') {
  let count = 0;
  const next = () => (count += 1);

  async function product(overrides = {}) {
    const category = await admin.call(categories.add, { name: `${prefix}Category ${next()}`, sort: 0 });
    const brand = await admin.call(brands.add, { name: `${prefix}Brand ${next()}`, contact: '555', sort: 0 });
    const form = {
      productName: 'End mill',
      specification: `D${next()}`,
      price: 12.5,
      supplierName: 'Dealer',
      supplierContact: '555',
    };
    return admin.call(products.add, { ...form, categoryId: category.id, brandId: brand.id, ...overrides });
  }

  async function cabinet(overrides = {}) {
    const form = {
      name: `Cabinet ${next()}`,
      serialNumber: `SN${next()}`,
      orgId: companyId,
      takeX: 2,
      takeY: 2,
      returnX: 1,
      returnY: 1,
    };
    const saved = await admin.call(cabinets.add, { ...form, ...overrides });
    const all = (await admin.call(slots.grid, { id: saved.id })).slots;
    return {
      ...saved,
      takeSlots: all.filter(({ side }) => side === 'take'),
      returnSlots: all.filter(({ side }) => side === 'return'),
    };
  }

  /** A new product in the first slot of a new cabinet. */
  async function stockedSlot({
    onHand = 5,
    product: productFields = {},
    cabinet: cabinetFields = {},
    binding = {},
  } = {}) {
    const [made, { takeSlots, returnSlots, ...home }] = [await product(productFields), await cabinet(cabinetFields)];
    const slotId = takeSlots[0].id;
    await admin.call(slots.bind, { slotIds: [slotId], productId: made.id, maxQty: 20, threshold: 2, ...binding });
    const codes =
      onHand > 0 ? (await admin.call(loading.load, { slotId, quantity: onHand })).tools.map(({ code }) => code) : [];
    const read = async () => (await admin.call(slots.list, { cabinetId: home.id })).rows[0];
    return { slotId, productId: made.id, product: made, cabinet: home, takeSlots, returnSlots, codes, read };
  }

  return { product, cabinet, stockedSlot };
}
