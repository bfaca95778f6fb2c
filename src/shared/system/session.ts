import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import {
  anyText,
  enabledStatus,
  givenPassword,
  instant,
  nothing,
  orEmpty,
  password,
  phone,
  rowId,
  text,
  rule,
} from '../core/api/values';

const { route } = contractsOf('account');

export const userName = text(30).refine((value) => /^\S{2,}$/.test(value), rule('input.userName'));

const verification = { code: anyText(20).nullish(), uuid: anyText(64).nullish() };

export const signedInUser = z.object({
  userId: rowId,
  userName: z.string(),
  nickName: z.string(),
  avatar: z.string(),
  phonenumber: z.string(),
  email: z.string(),
  sex: z.string(),
  status: enabledStatus,
  admin: z.boolean(),
  /** Set for a supplier's own user. */
  supplierId: rowId.nullish(),
  deptId: rowId,
  dept: z.object({ deptId: rowId, deptName: z.string() }),
  roles: z.array(z.object({ roleId: rowId, roleName: z.string(), roleKey: z.string() })),
  createTime: instant,
});

const menuNode = z.object({
  name: z.string().optional(),
  path: z.string(),
  hidden: z.boolean(),
  component: z.string(),
  redirect: z.string().optional(),
  query: z.string().optional(),
  alwaysShow: z.boolean().optional(),
  meta: z
    .object({
      title: z.string(),
      icon: z.string(),
      noCache: z.boolean(),
      affix: z.boolean().optional(),
      link: z.string().nullish(),
      /** Pages with the same key are the views of one entry. A directory that has it is that entry. */
      entry: z.object({ key: z.string(), title: z.string(), icon: z.string() }).optional(),
      /** A built-in group, which a short menu does without. */
      group: z.boolean().optional(),
      /** The page where the user's work is. */
      start: z.boolean().optional(),
    })
    .optional(),
  get children() {
    return z.array(menuNode).optional();
  },
});
export type MenuNode = z.output<typeof menuNode>;

/** Why someone else ended a session. A refusal with code 401 gives it as `data.cause`, to the holder of that token. */
export const revocationCause = z.enum(['disabled', 'deleted', 'forcedOut', 'passwordChanged', 'passwordReset']);
export type RevocationCause = z.output<typeof revocationCause>;

const open = { permission: 'public', scope: 'factory' } as const;
const own = { permission: 'signedIn', scope: 'factory' } as const;

export const session = {
  health: route({
    ...open,
    method: 'GET',
    path: '/health',
    plainWall: true,
    input: nothing,
    output: z.object({
      product: z.literal('toolcrib'),
      version: z.string(),
      demo: z.boolean(),
      idempotency: z.boolean(),
    }),
  }),
  captcha: route({
    ...open,
    method: 'GET',
    path: '/code',
    reply: 'top',
    input: nothing,
    output: z.object({
      captchaEnabled: z.boolean(),
      registerEnabled: z.boolean(),
      uuid: z.string().optional(),
      img: z.base64().optional(),
    }),
  }),
  signIn: route({
    ...open,
    method: 'POST',
    path: '/auth/login',
    secret: true,
    // When a whole shift signs in at once, the last password is checked half a minute later.
    slow: true,
    input: z.object({ username: text(30), password: givenPassword, ...verification }),
    output: z.object({ access_token: z.string(), expires_in: z.int() }),
  }),
  // In the profile's area, where `username` is labelled as a name only: at sign-in it may also be a phone.
  register: contractsOf('profile').route({
    ...open,
    method: 'POST',
    path: '/auth/register',
    input: z.object({
      username: userName,
      password,
      nickName: orEmpty(anyText(30)),
      phonenumber: orEmpty(phone),
      ...verification,
    }),
    output: z.void(),
  }),
  signOut: route({ ...open, method: 'DELETE', path: '/auth/logout', input: nothing, output: z.void() }),
  /** Answers with the seconds that the session now has left. */
  refresh: route({
    ...own,
    method: 'POST',
    path: '/auth/refresh',
    openTo: ['supplier'],
    log: 'none',
    anyClock: true,
    input: nothing,
    output: z.int(),
  }),
  info: route({
    ...own,
    method: 'GET',
    path: '/system/user/getInfo',
    openTo: ['worker', 'supplier'],
    reply: 'top',
    watches: ['rights', 'org', 'parameter'],
    input: nothing,
    output: z.object({
      user: signedInUser,
      roles: z.array(z.string()),
      permissions: z.array(z.string()),
      /** Changes whenever the rows that the user may read could have: with their rights, or the organization tree. */
      accessVersion: z.string(),
      factory: z.object({
        shortName: z.string(),
        timeZone: z.string(),
        phonePattern: z.string(),
        cncAppUrl: z.string(),
        itcAppUrl: z.string(),
      }),
    }),
  }),
  menu: route({
    ...own,
    method: 'GET',
    path: '/system/menu/getRouters',
    openTo: ['supplier'],
    watches: ['rights', 'cabinet', 'limitLog', 'part'],
    input: nothing,
    output: z.array(menuNode),
  }),
  dictionaryTypes: route({
    ...own,
    method: 'GET',
    path: '/system/dict/type/getAll',
    input: nothing,
    output: z.array(z.object({ dictId: rowId, dictName: z.string(), dictType: z.string(), status: enabledStatus })),
  }),
  /** A short-lived, single-use code that identifies its holder. Asking again cancels the one before. */
  personalCode: route({
    ...own,
    method: 'GET',
    path: '/auth/refresh/qr-code',
    openTo: ['supplier'],
    secret: true,
    input: nothing,
    output: z.object({ code: z.string(), expires_in: z.int() }),
  }),
  /** Server-sent events. Each one's data is a JSON list of topics. */
  events: route({
    ...own,
    method: 'GET',
    path: '/events',
    openTo: ['screen', 'worker', 'supplier'],
    plainWall: true,
    reply: 'stream',
    passive: true,
    input: nothing,
    output: z.void(),
  }),
};

/** The first administrator. No HTTP route takes this: it reaches the server from its command line or its own desktop app. */
export const administratorForm = z.object({ companyName: text(30), userName, nickName: text(30), password });
export type AdministratorForm = z.output<typeof administratorForm>;
