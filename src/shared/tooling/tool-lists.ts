import * as z from 'zod';
import { namedProduct } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { anyText, byId, optionalText, rowId, rule, version, whole } from '../core/api/values';
import { largestTNumber } from './t-numbers';

const { route } = contractsOf('toolList');

export const mostToolLines = 1000;

export const piecesPerEdge = z
  .number()
  .max(9_999_999)
  .refine((pieces) => pieces > 0, rule('toolList.error.noLife'))
  .refine((pieces) => Number(pieces.toFixed(2)) === pieces, rule('input.decimals'));

const givenLine = z.object({
  /** The operation's place in the part, from 1. */
  sequence: whole(1),
  /** A number, or a text such as `T01`. Left out, it is the one that the product has there already, or else the next. */
  tNumber: z.union([whole(1, largestTNumber), anyText(20)]).nullish(),
  productId: rowId,
  /** How many pieces are in use at once, such as the inserts of one cutter. */
  mounted: whole(1, 999).default(1),
  /** How often one piece can be turned to a fresh edge, counting its first. */
  edges: whole(1, 99).default(1),
  /** Null while it is not known. */
  piecesPerEdge: piecesPerEdge.nullable().default(null),
  note: optionalText(200),
});
export type GivenLine = z.output<typeof givenLine>;

const line = z.object({
  id: rowId,
  sequence: z.int(),
  operationId: rowId,
  operationName: z.string(),
  tNumber: z.int(),
  ...namedProduct,
  materialCode: z.string(),
  mounted: z.int(),
  edges: z.int(),
  piecesPerEdge: z.number().nullable(),
  note: z.string(),
});

/** `version` is the part's. */
const wholeList = z.object({ id: rowId, version: z.int(), lines: z.array(line) });

export const toolLists = {
  get: route({
    method: 'GET',
    path: '/produce/part/:id/tools',
    permission: 'production:part:list',
    scope: 'factory',
    watches: ['part', 'product'],
    input: byId,
    output: wholeList,
  }),
  /** Replaces the lists of all the part's operations. */
  save: route({
    method: 'PUT',
    path: '/produce/part/:id/tools',
    permission: 'production:part:edit',
    scope: 'factory',
    input: byId.extend({ version, lines: z.array(givenLine).max(mostToolLines) }),
    output: wholeList,
  }),
};
