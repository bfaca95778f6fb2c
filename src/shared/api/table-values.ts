// For forms that hold a table of their own, such as the lines of an order.
import * as z from 'zod';
import { rule } from './values';

const mostRows = 1000;

const isBlank = (value: unknown) => value === undefined || value === null || value === '';

/** Besides each cell's own message, the table as a whole says so when a needed cell is blank. */
export const completeRows = <Row extends z.ZodObject>(row: Row) =>
  z
    .array(row)
    .max(mostRows)
    .refine(() => false, {
      ...rule('input.incompleteRows'),
      when: ({ issues }) => issues.some(({ path = [], input }) => path.length > 0 && isBlank(input)),
    });

/** A table of at least one tool. */
export const toolRows = <Row extends z.ZodObject>(row: Row) =>
  completeRows(row).refine((rows) => rows.length > 0, rule('input.noTool'));
