import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { text } from '../core/api/values';
import { dictionaryData } from './dictionaries';

/** A dictionary's enabled entries, in order and in the caller's language: for any page that shows or offers its labels. */
export const dictionaryEntries = contractsOf('dictionaryEntry').route({
  method: 'GET',
  path: '/system/dict/data/type/:dictType',
  permission: 'signedIn',
  scope: 'factory',
  watches: ['dictionary'],
  input: z.object({ dictType: text(100) }),
  output: z.array(dictionaryData.get.output),
});
