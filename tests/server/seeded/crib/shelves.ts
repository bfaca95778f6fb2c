// Bins and minimums: their steps, and a model of where each product lives that follows from the requests alone.
import { expect } from 'vitest';
import { products } from '@shared/catalogue/products';
import { bins } from '@shared/stock/bins';
import { stores } from '@shared/stock/stores';
import type { Client } from '../../../support/client';
import { rowOf, type State, type Tool } from './state';
import { call, type Generator, type Generators, type Scene, type Step } from './step';
import { receive } from './stock-steps';

/** In walking order. Both storerooms use the same names. */
const names = ['A-1-2', 'A-1-10', 'A-2-1', 'B-1'] as const;
const plain = (name: string) => name.toUpperCase();
const someName = ({ random }: Scene) => (random.chance(0.3) ? random.pick(names).toLowerCase() : random.pick(names));

const isTaken = (scene: Scene, storeroomId: number, name: string, except = 0) =>
  scene.bins.some((bin) => bin.storeroomId === storeroomId && plain(bin.name) === plain(name) && bin.id !== except);

const add: Generator = (scene) => {
  const [storeroomId, name] = [scene.storeroom(), someName(scene)];
  const productIds = scene.random.some(scene.products, 2).map(({ id }) => id);
  const outcome = isTaken(scene, storeroomId, name) ? 'refused' : 'done';
  return call(scene.keeper, bins.add, { storeroomId, name, productIds }, { outcome });
};

const rename: Generator = (scene) => {
  const bin = scene.random.pick(scene.bins);
  if (!bin) return;
  const name = someName(scene);
  const outcome = isTaken(scene, bin.storeroomId, name, bin.id) ? 'refused' : 'done';
  return call(scene.keeper, bins.edit, { id: bin.id, storeroomId: bin.storeroomId, name }, { outcome });
};

const remove: Generator = ({ random, bins: all, keeper }) => {
  const bin = random.pick(all);
  return bin && call(keeper, bins.remove, { ids: [bin.id] }, { outcome: 'done' });
};

const move: Generator = (scene) => {
  const { random } = scene;
  const chosen = Array.from({ length: random.between(0, 3) }, () => someName(scene));
  const input = { storeroomId: scene.storeroom(), productId: random.pick(scene.products)?.id ?? 0, names: chosen };
  return call(scene.keeper, bins.place, input, { outcome: 'done' });
};

const receiveIntoBins: Generator = (scene) =>
  [receive(scene) ?? []].flat().map((step) => {
    for (const line of (step.input as { lines: { bin?: string }[] }).lines) line.bin = someName(scene);
    return step;
  });

const changeMinimum: Generator = ({ random, catalogue, products: rows, keeper }) => {
  const product = random.pick(catalogue);
  const row = rows.find(({ id }) => id === product?.id);
  if (!product || !row) return;
  const input = { ...product, version: row.version, price: row.price / 10_000, minStock: random.between(0, 14) };
  return call(keeper, products.edit, input, { outcome: 'done' });
};

export const shelfSteps: Generators = {
  'add a bin': [0.5, add],
  'rename a bin': [0.4, rename],
  'remove a bin': [0.4, remove],
  'move a product to other bins': [0.7, move],
  'receive into bins': [0.7, receiveIntoBins],
  'change a minimum': [1, changeMinimum],
};

interface ModelBin {
  storeroomId: number;
  name: string;
  productIds: Set<number>;
}

export function startShelves() {
  let model: ModelBin[] = [];
  const named = (storeroomId: number, name: string) =>
    model.find((bin) => bin.storeroomId === storeroomId && plain(bin.name) === plain(name));

  function put(storeroomId: number, name: string, productId: number) {
    if (!named(storeroomId, name)) model.push({ storeroomId, name, productIds: new Set() });
    named(storeroomId, name)?.productIds.add(productId);
  }

  /** Resolves to whether the step concerned bins. */
  function follow({ route, input, merged }: Step, before: State) {
    const sent = input as Record<string, never>;
    const { storeroomId, productId, name } = sent;
    const withId = (id: number) =>
      before.bins.flatMap((bin) => (bin.id === id && named(bin.storeroomId, bin.name)) || []);
    if (route === bins.add) for (const id of sent.productIds as number[]) put(storeroomId, name, id);
    else if (route === bins.edit) for (const bin of withId(sent.id)) bin.name = name;
    else if (route === bins.remove) model = model.filter((bin) => !withId(sent.ids[0]).includes(bin));
    else if (route === bins.place) {
      for (const bin of model) if (bin.storeroomId === storeroomId) bin.productIds.delete(productId);
      for (const one of sent.names as string[]) put(storeroomId, one, productId);
    } else if (route === stores.receive) {
      for (const line of sent.lines as { productId: number; bin?: string }[])
        if (line.bin) put(storeroomId, line.bin, line.productId);
    } else if (merged) {
      for (const { productIds } of model) if (productIds.delete(merged.fromId)) productIds.add(merged.intoId);
    } else return false;
    return true;
  }

  const inWords = (storeroomId: number, name: string, productIds: Iterable<number>) =>
    `${storeroomId} ${name}: ${[...productIds].sort((a, b) => a - b).join()}`;

  async function expectAfter(step: Step, before: State, after: State, client: Client) {
    const concernsBins = follow(step, before);
    const placedIn = (id: number) => after.placements.flatMap((one) => (one.binId === id ? one.productId : []));
    expect(after.bins.map(({ id, storeroomId, name }) => inWords(storeroomId, name, placedIn(id))).sort()).toEqual(
      model.map(({ storeroomId, name, productIds }) => inWords(storeroomId, name, productIds)).sort(),
    );
    expectMinimumAlarms(after);
    if (!concernsBins) return;

    const { rows } = await client.call(stores.list, { pageSize: 1000 });
    const expected = rows.map(({ placeId, productId }) =>
      names.flatMap((name) => {
        const bin = named(placeId ?? 0, name);
        return bin?.productIds.has(productId) ? bin.name : [];
      }),
    );
    expect(rows.map((row) => row.bins)).toEqual(expected.map((own) => own.join(', ')));
  }

  return { expectAfter };
}

const usable = ['unused', 'prefill', 'repaired', 'replenishmentMistake'];

function expectMinimumAlarms({ products: all, tools, shortageAlarms }: State) {
  const comesBack = ({ productId, status, place }: Tool) =>
    rowOf(all, productId).kind === 'lent' && place !== 'gone' && status !== 'grinding' && status !== 'scrap';
  const isUsable = (tool: Tool) => (usable.includes(tool.status) ? !tool.frozen : comesBack(tool));
  const stockOf = (id: number) => tools.filter((tool) => tool.productId === id && isUsable(tool)).length;
  expect(
    shortageAlarms.map(({ productId }) => productId),
    'the products that have an alarm for their minimum',
  ).toEqual(all.filter(({ id, enabled, minStock }) => enabled && stockOf(id) < minStock).map(({ id }) => id));
}
