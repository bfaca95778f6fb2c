import * as z from 'zod';
import { namedProduct } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { flag, rowId, text } from '../core/api/values';
import { stillGoodPiece } from '../stock/piles';
import { counter } from './counter';

const { route } = contractsOf('counter');

const { permission, scope, openTo } = counter.scan;
// What is typed may be a badge, so it goes in no address and no log.
const asking = { permission, scope, openTo, method: 'POST', internal: true, log: 'none' } as const;
const atCounter = counter.scan.input.omit({ text: true });

/** For text that is typed at the counter and is no code. */
export const counterSearch = {
  find: route({
    ...asking,
    path: '/cutter-tool/counter/find',
    input: atCounter.extend({ text: text(100) }),
    output: z.object({
      /** Only for a user who may act for others. `exact` is the whole name, or all of its initials. */
      people: z.array(
        z.object({ id: rowId, name: z.string(), userName: z.string(), orgName: z.string(), exact: flag }),
      ),
      /** `places` has what the person can take, or hand in. `orMore` says that not every marked tool was counted. */
      products: z.array(
        z.object({
          ...namedProduct,
          materialCode: z.string(),
          places: z.array(z.object({ name: z.string(), quantity: z.int() })),
          orMore: flag,
          /** There is some, but only where an attendant hands it out. */
          atAttendant: flag,
          /** The one that choosing the product offers first, or else one that lies elsewhere. */
          stillGood: stillGoodPiece.optional(),
        }),
      ),
      /** More match than are listed. */
      more: flag,
    }),
  }),
  /** Answers as a scan of that person's badge, or of that product's material code, would. */
  choose: route({
    ...asking,
    path: '/cutter-tool/counter/choose',
    input: atCounter.extend({ kind: z.enum(['person', 'product']), id: rowId }),
    output: counter.scan.output,
  }),
};
