/** What a pushed event can say has changed. A read route lists the topics that make its answer stale. */
export const topics = [
  'brand',
  'cabinet',
  'category',
  'dictionary',
  'job',
  'log',
  'numbering',
  'org',
  'parameter',
  'product',
  'rights',
  'session',
  'stock',
  'table',
  'user',
] as const;

export type Topic = (typeof topics)[number];
