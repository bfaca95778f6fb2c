/** What a pushed event can say has changed. A read route lists the topics that make its answer stale. */
export const topics = [
  'brand',
  'cabinet',
  'category',
  'org',
  'parameter',
  'product',
  'rights',
  'stock',
  'user',
] as const;

export type Topic = (typeof topics)[number];
