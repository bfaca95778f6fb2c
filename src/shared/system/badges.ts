import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { rowId, rowIds } from '../core/api/values';
import { scanKey } from '../core/scan-text';

const { route } = contractsOf('badge');

/** The code on a badge that we print: 96 random bits, in one letter case because Caps Lock changes what a scanner types. */
export const isPrintedBadge = (text: string) => /^TCB-[\dA-F]{24}$/.test(scanKey(text));

/** For text that goes into a log. Four digits stay, so that entries about different badges still differ. */
export const withoutBadgeCodes = (text: string) =>
  text.replace(/([TＴ][CＣ][BＢ][-－][\dA-F０-９Ａ-Ｆ]{4})[\dA-F０-９Ａ-Ｆ]{8,20}/giu, '$1…');

export const badges = {
  /** The codes and PINs are in this answer only. Just their hashes are stored. */
  issue: route({
    method: 'POST',
    path: '/system/user/badges',
    permission: 'system:user:resetPwd',
    scope: 'organization',
    log: 'grant',
    internal: true,
    secret: true,
    slow: true,
    input: z.object({
      /** Without these, it is for every enabled user whom the caller may manage. */
      userIds: rowIds.nullish(),
      /** Only for this organization and those below it. */
      deptId: rowId.nullish(),
      withBadges: z.boolean().default(true),
      withPins: z.boolean().default(false),
      /** Also for people who have one already, which then stops working. */
      replace: z.boolean().default(false),
    }),
    output: z.object({
      people: z.array(
        z.object({
          userId: rowId,
          userName: z.string(),
          nickName: z.string(),
          deptName: z.string(),
          code: z.string().nullable(),
          pin: z.string().nullable(),
        }),
      ),
      /** How many more people are waiting for another call. */
      left: z.int(),
    }),
  }),
};
