// Sets simulated cabinets up through the API, as an administrator would.
import { randomBytes } from 'node:crypto';
import { cabinetLink } from '@shared/cabinet-link/link';
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { products } from '@shared/catalogue/products';
import { fromEnvelope, toRequest, type Envelope } from '@shared/core/api/request';
import { apiBase, type Received, type Route, type Sent } from '@shared/core/api/route';
import { machines } from '@shared/plant/machines';
import { cabinets } from '@shared/stock/cabinets';
import { slots } from '@shared/stock/slots';
import { lookups } from '@shared/system/lookups';
import { roles } from '@shared/system/roles';
import { users } from '@shared/system/users';
import type { SimulatedCabinet } from './simulation';

export type Call = <R extends Route>(route: R, input: Sent<R>) => Promise<Received<R>>;

/** Each has a person and a machine of its own, three slots of stock, a holding slot and return slots. */
export async function provision(call: Call, count: number): Promise<(SimulatedCabinet & { id: number })[]> {
  const batch = `SIM-${randomBytes(2).toString('hex').toUpperCase()}`;
  const orgId = (await call(lookups.orgs, {}))[0]?.value ?? 0;
  const roleIds = (await call(roles.list, { roleKey: 'operator' })).rows.map(({ roleId }) => roleId);
  const category = await call(categories.add, { name: batch, sort: 99 });
  const brand = await call(brands.add, { name: batch, contact: '-', sort: 99 });

  const productIds: number[] = [];
  for (const [productName, kind] of [
    ['End mill', 'returnable'],
    ['Drill', 'returnable'],
    ['Insert', 'consumable'],
  ] as const) {
    const maker = { categoryId: category.id, brandId: brand.id };
    productIds.push((await call(products.add, { productName, specification: batch, kind, price: 20, ...maker })).id);
  }

  const made = [];
  for (let number = 1; number <= count; number += 1) {
    const name = `${batch}-${number}`;
    const size = { takeX: 2, takeY: 2, returnX: 2, returnY: 2, returnCapacity: 1000 };
    const { id } = await call(cabinets.add, { name, serialNumber: name, orgId, sort: 99, ...size });
    const takeSlots = (await call(slots.grid, { id })).slots.filter(({ side }) => side === 'take');
    for (const [index, slot] of takeSlots.entries()) {
      const productId = productIds[index];
      const use = productId ? { productId, threshold: 5 } : { purpose: 'holding' as const, threshold: 0 };
      await call(slots.bind, { slotIds: [slot.id], maxQty: 20, ...use });
    }
    const machine = `${name}-M`;
    await call(machines.add, { name, code: machine, orgId });
    const password = randomBytes(12).toString('hex');
    await call(users.add, { userName: name, nickName: name, deptId: orgId, badge: name, password, roleIds });
    const { secret } = await call(cabinetLink.issueSecret, { id });
    made.push({ id, serial: name, secret, badges: [name], machines: [machine] });
  }
  return made;
}

/** Calls a server's JSON routes. A refusal is thrown with its message. */
export const apiAt =
  (server: string, token = ''): Call =>
  async (route, input) => {
    const { url, body } = toRequest(route, input);
    const envelope = await fetch(server + apiBase + url, {
      method: route.method,
      headers: { 'accept-language': 'en', 'content-type': 'application/json', authorization: `Bearer ${token}` },
      body: body && JSON.stringify(body),
    })
      .then((response) => response.json() as Promise<Envelope>)
      .catch(() => Promise.reject(new Error(`No toolcrib server answers at ${server}.`)));
    if (envelope.code !== 200) throw new Error(envelope.msg ?? `${route.path} failed.`);
    return fromEnvelope(route, envelope) as Received<typeof route>;
  };
