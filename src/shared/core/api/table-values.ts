// For forms that hold a table of their own, such as the lines of an order.
import * as z from 'zod';
import { rule } from './values';

const isBlank = (value: unknown) => value === undefined || value === null || value === '';

/** A table of at least one tool. Besides each cell's own message, the table as a whole says so when a needed cell is blank. */
export const toolRows = <Row extends z.ZodObject>(row: Row, mostRows: number) =>
  z
    .array(row)
    .max(mostRows)
    .refine(() => false, {
      ...rule('input.incompleteRows'),
      when: ({ issues }) => issues.some(({ path = [], input }) => path.length > 0 && isBlank(input)),
    })
    .refine((rows) => rows.length > 0, rule('input.noTool'));
