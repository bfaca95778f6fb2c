/** What a pushed event can say has changed. A read route lists the topics that make its answer stale. */
export const topics = [
  'alarm',
  'approval',
  'brand',
  'cabinet',
  'category',
  'count',
  'delivery',
  'dictionary',
  'job',
  'log',
  'machine',
  'message',
  'numbering',
  'org',
  'parameter',
  'product',
  'rights',
  'session',
  'shift',
  'stock',
  'storeroom',
  'table',
  'user',
  'workOrder',
] as const;

export type Topic = (typeof topics)[number];
