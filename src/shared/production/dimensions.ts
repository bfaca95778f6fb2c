import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { anyText, byId, flag, optionalText, rowId, text, version } from '../core/api/values';

const { route } = contractsOf('dimension');

export const mostDimensions = 100;
export const mostSamples = 10;

/** `tolerance` is as it was typed. The limits are exact decimals, and with neither the item is judged good or bad. */
export const described = {
  name: z.string(),
  tolerance: z.string(),
  low: z.string().nullable(),
  high: z.string().nullable(),
  unit: z.string(),
  gauge: z.string(),
};
const dimension = z.object({ id: rowId, ...described });
export type Dimension = z.input<typeof dimension>;

/** For each dimension, a value for each sample piece: a number as text, `good` or `bad`, or empty if not measured. */
export const measuring = {
  measured: z
    .array(z.object({ dimensionId: rowId, values: z.array(anyText(20)).max(mostSamples) }))
    .max(mostDimensions)
    .default([]),
  /** Why pieces pass in spite of a value that is out of tolerance. */
  concession: optionalText(200),
};
export type Measured = z.output<typeof measuring.measured>;

const editing = ['production:part:edit', 'production:addQuality:dimensions'] as const;

export const dimensions = {
  ofPart: route({
    method: 'GET',
    path: '/produce/dimension/part/:id',
    internal: true,
    permission: [...editing, 'production:part:list'],
    scope: 'factory',
    input: byId,
    output: z.object({
      id: rowId,
      version: z.int(),
      name: z.string(),
      drawingNumber: z.string(),
      revision: z.string(),
      operations: z.array(
        z.object({ id: rowId, name: z.string(), firstPiece: flag, inspected: flag, dimensions: z.array(dimension) }),
      ),
    }),
  }),
  /** What a check on an order's operation measures. Without `stepId`, on its last. */
  ofStep: route({
    method: 'GET',
    path: '/produce/dimension/step',
    internal: true,
    permission: ['production:addQuality:inspect', 'production:addQuality:firstPiece'],
    scope: 'factory',
    watches: ['part'],
    input: z.object({ orderId: rowId, stepId: rowId.optional() }),
    /** `operationId` is null where the part has no such operation, or no longer has. */
    output: z.object({ partId: rowId, operationId: rowId.nullable(), dimensions: z.array(dimension) }),
  }),
  /** Replaces the lists of the operations that it names. `version` is the part's. */
  save: route({
    method: 'PUT',
    path: '/produce/dimension',
    internal: true,
    permission: editing,
    scope: 'factory',
    input: z.object({
      partId: rowId,
      version,
      operations: z
        .array(
          z.object({
            id: rowId,
            dimensions: z
              .array(
                z.object({
                  name: text(50),
                  tolerance: optionalText(60),
                  /** Judged good or bad, whatever `tolerance` says. */
                  goodBad: flag.default(0),
                  unit: optionalText(10),
                  gauge: optionalText(50),
                }),
              )
              .max(mostDimensions),
          }),
        )
        .max(50),
    }),
    output: z.void(),
  }),
};
