// Products that are entered twice, and merged again.
import { merging } from '@shared/catalogue/merging';
import { products } from '@shared/catalogue/products';
import { call, type Generator, type Generators } from './step';

const enterTwice: Generator = ({ random, catalogue, products: rows, keeper }) => {
  const original = random.pick(catalogue);
  if (!original || rows.length >= catalogue.length + 2) return;
  const fen = random.between(1, 50_000);
  const input = { ...original, materialCode: '', price: fen / 100, isAnother: true };
  return call(keeper, products.add, input, { addedPrice: fen, outcome: 'done' });
};

/** Either way round, so that chains form. An open count may stand in the way. */
const mergeTwins: Generator = ({ random, products: rows, tools, keeper }) => {
  const twinsOf = (one: (typeof rows)[number]) =>
    rows.filter((other) => other !== one && other.productName === one.productName);
  const from = random.pick(
    rows.filter((one) => twinsOf(one).length > 0 && tools.some(({ productId }) => productId === one.id)),
  );
  const into = from && random.pick(twinsOf(from));
  if (!from || !into) return;
  const merged = { fromId: from.id, intoId: into.id };
  return call(keeper, merging.merge, merged, { merged });
};

export const mergeSteps: Generators = {
  'enter a product twice': [1.5, enterTwice],
  'merge two products': [1.5, mergeTwins],
};
