import { demoPassword } from '@shared/system/demo';
import { builtInParameters } from '@shared/system/parameters';
import type { Actor } from '@server/core/auth/actor';
import { digest, hashPassword, newToken } from '@server/core/auth/secrets';
import type { Work } from '@server/core/context';
import { insertRow } from '@server/core/db/rows';
import { initialsOf } from '@server/core/db/text-search';
import { found } from '@server/core/refusal';
import { loadUser } from '@server/system/access/actors';
import { companyOf } from '@server/system/access/data-scope';
import type { ReadyRole } from '@server/system/declarations';
import { insertUser } from '@server/system/users/accounts';

const company = '恒拓精密';
const demoPin = '1234';

const orgs = {
  factory: ['company', '苏州工厂'],
  milling: ['factory', '铣削车间'],
  turning: ['factory', '车削车间'],
  crib: ['factory', '刀具室'],
  planning: ['factory', '计划科'],
  quality: ['factory', '质检科'],
  stores: ['factory', '仓储科'],
} as const;
type OrgKey = keyof typeof orgs | 'company';

const staff: [ReadyRole, string, OrgKey][] = [
  ['admin', '周文斌', 'company'],
  ['supervisor', '陈建国', 'factory'],
  ['attendant', '林晓梅', 'crib'],
  ['operator', '王磊', 'milling'],
  ['planner', '赵雅琴', 'planning'],
  ['inspector', '孙丽华', 'quality'],
  ['storekeeper', '吴德胜', 'stores'],
];

const machinists = {
  milling: '李强 张伟 刘洋 杨帆 黄志明 徐涛 朱永康 马俊 胡晓东 郭亮 何军 高鹏 罗成 郑海波 梁斌 谢文杰 宋佳',
  turning: '唐勇 韩冰 曹阳 许宏 邓超群 冯刚 曾毅 程浩 蔡明辉 彭飞 潘越 袁凯 于洪涛 董磊 余敏 苏建华',
};

/** The demo's organizations and its forty people. */
export async function addPeople(work: Work) {
  const { tx, now } = work;
  const orgIds = { company: await companyOf(tx) } as Record<OrgKey, number>;
  await tx
    .updateTable('org')
    .set({ name: company, initials: await initialsOf(company) })
    .execute();
  await tx
    .updateTable('parameter')
    .set({ value: company })
    .where('key', '=', builtInParameters.shortName.key)
    .execute();
  work.changed('parameter');
  for (const [sort, [key, [parent, name]]] of Object.entries(orgs).entries()) {
    const org = { parentId: orgIds[parent], name, initials: await initialsOf(name), sort, createdAt: now };
    orgIds[key as OrgKey] = await insertRow(tx, 'org', org);
  }

  const roles = await tx.selectFrom('role').select(['id', 'key']).execute();
  // The password is public, so a costly hash would only slow the start.
  const cheap = { N: 1024, r: 8, p: 1 };
  const [passwordHash, pinHash] = [await hashPassword(demoPassword, cheap), await hashPassword(demoPin, cheap)];
  let number = 1000;
  async function hire(role: ReadyRole, nickName: string, org: OrgKey, userName?: string): Promise<Actor> {
    number += 1;
    const user = {
      orgId: orgIds[org],
      userName: userName ?? `ht${number}`,
      nickName,
      passwordHash,
      pinHash,
      phone: `1380000${number}`,
      badge: `B${number}`,
    };
    const roleIds = roles.filter(({ key }) => key === role).map(({ id }) => id);
    return found(await loadUser(work, await insertUser(work, user, roleIds)));
  }

  const accounts = {} as Record<ReadyRole, Actor>;
  for (const [role, name, org] of staff) accounts[role] = await hire(role, name, org, role);
  const operators = { milling: [accounts.operator], turning: [] as Actor[] };
  for (const workshop of ['milling', 'turning'] as const) {
    for (const name of machinists[workshop].split(' '))
      operators[workshop].push(await hire('operator', name, workshop));
  }
  // Nobody knows the key itself.
  const key = { userId: accounts.planner.id, name: 'ERP', keyHash: digest(newToken()), ending: 'x7Qe' };
  await tx
    .insertInto('apiKey')
    .values({ ...key, createdAt: work.now, creatorName: accounts.admin.name })
    .execute();
  return { orgIds, accounts, operators };
}

export type People = Awaited<ReturnType<typeof addPeople>>;
