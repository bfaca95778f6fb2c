// The adapter for a RuoYi-Cloud backend, v2.5.0 or later. Whatever is not named here is hidden on one, so a new
// feature needs no entry. Routes are named by path: importing their contracts would load them all with the sign-in page.
import type * as z from 'zod';
import { checkInput, type Checked } from '../core/api/check-input';
import { defaultRules, type FactoryRules } from '../core/api/factory-rules';
import type { Envelope } from '../core/api/request';
import { permissionsOf, routeKey, type Access, type Received, type Route } from '../core/api/route';
import { password } from '../core/api/values';
import { rolesOf } from '../core/guards';
import type { Message, MessageKey, Translate } from '../core/i18n/messages';
import { userName, type session } from './session';

type Fields = Record<string, unknown>;
type Send = <T>(route: Route, input: Fields, send: (route: Route, input: Fields) => Promise<T>) => Promise<T>;

/** How a route differs from our contract. */
interface Differences {
  /** Input fields that it does not take. */
  ignores?: readonly string[];
  /** Columns or other output fields that it does not give. */
  lacks?: readonly string[];
  /** Fields that it requires although ours does not, or the reverse. */
  requires?: Record<string, boolean>;
  /** Stricter rules for its fields. */
  rules?: Record<string, z.ZodType>;
  send?: Send;
}

/** It stores a longer name or password, and then refuses it at every sign-in. */
const longestCredential = 20;
const shortPassword = { password: password.max(longestCredential) };

let signedInUserId: number | undefined;

function failureOf(error: unknown) {
  const { status, reply = {} } = error as { status?: number; reply?: Envelope };
  return { status, ...reply };
}

/** A path that the backend lacks often lands on its route for an id, which fails with code 500. */
const mayBeMissing = (error: unknown) => [404, 500].includes(failureOf(error).status ?? failureOf(error).code ?? 0);

/** Tries a route's v2.5.0 path, then the one that later versions have, and remembers which worked. */
function movedTo(path: string): Differences {
  let moved = false;
  return {
    send: (route, input, send) =>
      send(moved ? { ...route, path } : route, input).catch(async (first: unknown) => {
        if (moved || !mayBeMissing(first)) throw first;
        const answer = await send({ ...route, path }, input).catch((second: unknown) =>
          Promise.reject(mayBeMissing(second) ? first : second),
        );
        moved = true;
        return answer;
      }),
  };
}

const sending = (change: (input: Fields) => Fields): Differences => ({
  send: (route, input, send) => send(route, change(input)),
});

/** Later versions compare a log's range to the second, so a bare date would leave its last day out. */
const wholeDays = sending((input) => {
  const { beginTime, endTime } = input;
  if (typeof beginTime !== 'string' || typeof endTime !== 'string') return input;
  return { ...input, beginTime: `${beginTime.slice(0, 10)} 00:00:00`, endTime: `${endTime.slice(0, 10)} 23:59:59` };
});

/** Before v3.6.6 it reads the passwords only from the query. Addresses get logged, so the body is tried first. */
const passwordsInBodyOrQuery: Send = (route, input, send) =>
  send(route, input).catch((error: unknown) => {
    // If it read the passwords, it refuses them in Chinese. If it found none, it crashes with a Java message or none.
    const { code, msg } = failureOf(error);
    if (code !== 500 || /\p{Script=Han}/u.test(msg ?? '')) throw error;
    return send({ ...route, body: 'query' }, input);
  });

const resource = (list: Differences = {}, form: Differences = {}) => ({
  'GET /list': list,
  'GET /:id': {},
  'POST ': form,
  'PUT ': form,
  'DELETE /:ids': {},
});
const log = (list: Differences = {}) => ({
  'GET /list': list,
  'POST /export': { ...list, ignores: [...(list.ignores ?? []), 'columns'] },
  'DELETE /:ids': {},
  'DELETE /clean': {},
});
const exported = { 'POST /export': { ignores: ['columns'] } };
const translations = { ignores: ['nameZh', 'nameTw', 'nameEn'] };

/** The routes that it has, by base path, then by method and the rest of the path. */
const routesByBase: Record<string, Record<string, Differences>> = {
  '/code': { 'GET ': {} },
  '/auth': { 'POST /login': {}, 'POST /register': {}, 'POST /refresh': {}, 'DELETE /logout': {} },
  '/system/user': {
    ...resource({
      ignores: ['nickName', 'pending'],
      lacks: ['roleNames', 'badge', 'hasPrintedBadge', 'hasPin', 'pending'],
    }),
    ...exported,
    'POST ': { ignores: ['badge'], rules: { userName: userName.max(longestCredential), ...shortPassword } },
    'PUT ': { ignores: ['badge', 'userName'] },
    'GET /': {},
    'GET /getInfo': { lacks: ['factory'] },
    'PUT /changeStatus': {},
    'PUT /resetPwd': { rules: shortPassword },
    // No avatar: it keeps pictures on a file server of its own, which the content policy does not admit.
    // The oldest versions must be told whose profile it is.
    'PUT /profile': sending((input) => ({ ...input, userId: signedInUserId })),
    'PUT /profile/updatePwd': { send: passwordsInBodyOrQuery },
  },
  '/system/role': {
    ...resource({ lacks: ['companyName', 'memberCount'] }, { ignores: ['companyId', 'dataScope', 'deptIds'] }),
    ...exported,
    'PUT /changeStatus': {},
    'PUT /dataScope': {},
  },
  '/system/menu': {
    ...resource(
      { ignores: ['withoutButtons'] },
      { ignores: ['menuNameTw', 'menuNameEn', 'query', 'affix'], requires: { perms: false } },
    ),
    'GET /getRouters': {},
    'GET /treeselect': {},
    'GET /roleMenuTreeselect/:roleId': {},
  },
  '/system/dept': {
    ...resource(),
    'GET /treeselect': movedTo('/system/user/deptTree'),
    'GET /roleDeptTreeselect/:roleId': movedTo('/system/role/deptTree/:roleId'),
  },
  '/system/config': {
    ...resource({}, { ignores: ['valueType'], requires: { configValue: true } }),
    ...exported,
    'POST ': {
      ignores: ['valueType'],
      requires: { configValue: true },
      ...sending(({ valueType: _ours, ...input }) => ({ ...input, configType: 'N' })),
    },
    'DELETE /clearCache': movedTo('/system/config/refreshCache'),
  },
  '/system/dict/type': {
    ...resource({}, translations),
    ...exported,
    'GET /optionselect': {},
    'DELETE /clearCache': movedTo('/system/dict/type/refreshCache'),
  },
  '/system/dict/data': { ...resource({}, translations), ...exported },
  '/system/operlog': log(wholeDays),
  '/system/logininfor': log(wholeDays),
  '/system/online': { 'GET /list': { lacks: ['nickName', 'deptName'] }, 'DELETE /:tokenId': {} },
  '/schedule/job': { ...resource({ lacks: ['lastOutcome'] }), ...exported, 'PUT /changeStatus': {}, 'PUT /run': {} },
  '/schedule/job/log': log(),
};
const routes = new Map(
  Object.entries(routesByBase).flatMap(([base, below]) =>
    Object.entries(below).map(([rest, differences]) => [rest.replace(' ', ` ${base}`), differences] as const),
  ),
);

type Contract = Pick<Route, 'input' | 'area'> & Partial<Pick<Route, 'method' | 'path'>>;
const differencesOf = ({ method, path }: Contract) => routes.get(`${method} ${path}`) ?? {};

const treeActions = ['list', 'query', 'add', 'edit', 'remove'];
const resourceActions = [...treeActions, 'export'];
const logActions = ['list', 'export', 'remove'];
const permissions = Object.entries({
  'monitor:job': [...resourceActions, 'changeStatus'],
  'monitor:online': ['list', 'forceLogout'],
  'system:config': resourceActions,
  'system:dept': treeActions,
  'system:dict': resourceActions,
  'system:logininfor': logActions,
  'system:menu': treeActions,
  'system:operlog': logActions,
  'system:role': resourceActions,
  'system:user': [...resourceActions, 'resetPwd'],
}).flatMap(([subject, actions]) => actions.map((action) => `${subject}:${action}`));

/** By component name. Its `tool/gen/index` is a Java code generator, not our table definitions. */
const pages = [
  'account/profile',
  'monitor/job/index',
  'monitor/job/log',
  'monitor/online/index',
  'system/config/index',
  'system/dept/index',
  'system/dict/data',
  'system/dict/index',
  'system/logininfor/index',
  'system/menu/index',
  'system/operlog/index',
  'system/role/index',
  'system/user/index',
];

/** Texts that are true only of our server, and what stands in their place. Null leaves one out. */
const texts: { [Key in MessageKey]?: Message | null } = {
  'dictionary.note': null,
  'dictionaryEntry.defaultHint': null,
  'job.misfireHint': null,
  'menuEntry.nameHint': null,
  'operationLog.sixMonths': null,
  'parameter.note': null,
  'profile.passwordChanged': { key: 'backend.passwordChanged' },
  'profile.passwordHint': { key: 'backend.passwordHint', params: { limit: longestCredential } },
  'user.resetLead': null,
};

const idField = /^(\w+Ids?|dictCode)$/;

/** Its ids have 64 bits and ours 32. Nobody types an id, so a small one is validated in its place. */
const smallId = (id: unknown): unknown => (Array.isArray(id) ? id.map(smallId) : Number(id) >= 2 ** 31 ? 1 : id);

function check(contract: Contract, values: Fields, factory: FactoryRules, t: Translate): Checked<unknown> {
  const { rules } = differencesOf(contract);
  const input = rules ? contract.input.extend(rules) : contract.input;
  const entries = Object.entries(values);
  const withSmallIds = entries.map(([name, value]) => [name, idField.test(name) ? smallId(value) : value]);
  const checked = checkInput({ ...contract, input }, Object.fromEntries(withSmallIds), factory, t);
  if (!checked.ok) return checked;

  // An edit cannot change the name.
  const credentials = ['password', 'newPassword', ...('userId' in values ? [] : ['userName'])];
  const [tooLong] =
    entries.find(
      ([name, value]) => credentials.includes(name) && typeof value === 'string' && value.length > longestCredential,
    ) ?? [];
  if (!tooLong) return checked;
  return { ok: false, fields: { [tooLong]: t('backend.error.credentialTooLong', { limit: longestCredential }) } };
}

const send: Send = (route, input, next) => differencesOf(route).send?.(route, input, next) ?? next(route, input);

/** Its answers to the questions of the console's `Backend`. */
export const otherBackend = {
  has(what: Access | Route) {
    if (typeof what === 'object' && 'path' in what) return routes.has(routeKey(what));
    const needed = permissionsOf(what);
    return needed.length === 0 || needed.some((permission) => permissions.includes(permission));
  },
  hasPage: (component: string) => pages.includes(component),
  takes: (route: Route, field: string) => !differencesOf(route).ignores?.includes(field),
  gives: (route: Route, field: string) => !differencesOf(route).lacks?.includes(field),
  requires: (route: Route, field: string) => differencesOf(route).requires?.[field],
  texts,
  check,
  send,
};

/** Before v3.1.0 a lost session has code 500, and only these words tell it from any other failure. */
export const isLostSession = ({ code, msg }: Envelope) =>
  Number(code) === 500 && ['令牌不能为空', '登录状态已过期', '令牌验证失败'].includes(msg ?? '');

type Nullable<T> = { [Name in keyof T]?: T[Name] | null };
type Account = Received<typeof session.info>;
type User = Account['user'];
type AccountReply = Nullable<Omit<Account, 'user'>> & { user: Nullable<User> & Pick<User, 'userId' | 'userName'> };

/** It has no factory settings, and no rule for phone numbers but their length. */
const usualFactory = { ...defaultRules, phonePattern: '^.{1,11}$', shortName: '', cncAppUrl: '', itcAppUrl: '' };

/** It sends null for whatever is unset. */
function toAccount({ user, roles, permissions: held, factory, accessVersion }: AccountReply): Account {
  signedInUserId = user.userId;
  return {
    user: {
      userId: user.userId,
      userName: user.userName,
      nickName: user.nickName ?? '',
      avatar: user.avatar ?? '',
      phonenumber: user.phonenumber ?? '',
      email: user.email ?? '',
      sex: user.sex || '2',
      status: user.status ?? '0',
      admin: !!user.admin,
      supplierId: user.supplierId,
      deptId: user.deptId ?? 0,
      dept: user.dept ?? { deptId: 0, deptName: '' },
      roles: user.roles ?? [],
      createTime: user.createTime ?? '',
    },
    roles: [...rolesOf(roles)],
    permissions: held ?? [],
    accessVersion: accessVersion ?? JSON.stringify([user.deptId, user.roles, held?.toSorted()]),
    factory: factory ?? usualFactory,
  };
}

const outputAdapters: Record<string, (output: Fields) => unknown> = {
  // The flag has two spellings. The oldest versions have none, and always ask for a code.
  'GET /code': (output) => ({ ...output, captchaEnabled: output.captchaEnabled ?? output.captchaOnOff ?? true }),
  'GET /system/user/getInfo': (output) => toAccount(output as AccountReply),
  // A form sends the user back. An edit clears the posts that it leaves out, and stores a password without hashing it.
  'GET /system/user/:id': (output) => ({
    ...output,
    data: { ...(output.data as Fields), postIds: output.postIds, password: '' },
  }),
};

/** Brings an output to our contract. It does ours no harm, so it need not wait until the backend is identified. */
export const adaptOutput = (route: Route, output: unknown) =>
  outputAdapters[routeKey(route)]?.(output as Fields) ?? output;

/** At a bare host, its gateway has the API at the root, and its web server under /prod-api. */
export const otherApiPaths = ['', '/prod-api'];

/** It has no /health, so the desktop app recognizes it by its reply to /code. */
export const isCaptchaReply = (reply: Fields) =>
  reply.code === 200 && ['uuid', 'captchaEnabled', 'captchaOnOff'].some((name) => name in reply);
