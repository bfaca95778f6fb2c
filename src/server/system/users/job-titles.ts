// A staff list gives job titles. Which role each one is, only the factory can say.
import { administratorRole } from '@shared/core/permissions';
import type { Work } from '@server/core/context';
import { folded } from '@server/core/excel/tidy';
import type { ImportColumns } from '@server/core/imports/columns';
import { withPauses, type Line, type Sheet } from '@server/core/imports/sheet';
import type { ReadyRole } from '../declarations';
import { roleChoices } from './user-roles';

const noRole = 'none';

/** The first that fits counts. A title that only sounds senior, such as a sales manager's, fits none. */
const usualTitles: [RegExp, ReadyRole][] = [
  [/刀具?(?:[室房库庫])?(?:管|[员員])|工具(?:[室房库庫])?(?:管|[员員])|crib|toolroom/, 'attendant'],
  [/[仓倉库庫]管|[仓倉][库庫储儲]|保管|物料[员員]|store(?:keeper|man|s)|warehouse/, 'storekeeper'],
  [/[质質品][检檢管保]|[检檢][验驗]|^[ipfo]*q[ac]|inspector|quality/, 'inspector'],
  [/[计計][划劃画畫]|生管|[调調]度|^pmc|planner|scheduler/, 'planner'],
  [
    /^(?:cnc|[车車][间間]|生[产產]|[制製]造|加工)?(?:主管|主任|[课課厂廠][长長])$|^生[产產][经經]理$|^(?:shop|production)?(?:supervisor|foreman)$/,
    'supervisor',
  ],
  [
    /操作|操[机機]|作[业業][员員]|[车車铣銑磨钳鉗镗鏜普技]工|[调調][机機]|技[术術][员員]|[学學]徒|[班组組][长長]|[领領]班|operator|machinist|setter/,
    'operator',
  ],
];
const toolRoom = /刀|工具|tool|crib/i;

export interface Titled<C extends ImportColumns> {
  line: Line<C>;
  title: string;
  orgId: number;
  orgName: string;
}

function usualRole(title: string, people: readonly { orgName: string }[]) {
  const role = usualTitles.find(([pattern]) => pattern.test(folded(title)))?.[1];
  // Whoever keeps the tool room's stock also issues its tools.
  return role === 'storekeeper' && people.every(({ orgName }) => toolRoom.test(orgName)) ? 'attendant' : role;
}

/** Asks once for each title, offering the roles that the caller may give to all who have it. Gives each row's role. */
export async function rolesByTitle<C extends ImportColumns>(work: Work, sheet: Sheet<C>, all: readonly Titled<C>[]) {
  const { t } = work;
  const grantable = new Map<number, Awaited<ReturnType<typeof roleChoices>>>();
  for await (const orgId of withPauses(new Set(all.map((person) => person.orgId))))
    grantable.set(orgId, await roleChoices(work, orgId));

  const roles = new Map<Line<C>, { roleId: number; roleName: string }>();
  for (const [key, people] of Map.groupBy(all, ({ title }) => folded(title))) {
    const title = people[0]?.title ?? key;
    const offered = [...new Set(people.map(({ orgId }) => orgId))]
      .map((orgId) => grantable.get(orgId) ?? [])
      .reduce((common, own) => common.filter(({ roleId }) => own.some((role) => role.roleId === roleId)));
    const proposable = offered.filter(({ roleKey }) => roleKey !== administratorRole);
    const [usual, sameName] = [usualRole(title, people), proposable.find(({ roleName }) => folded(roleName) === key)];
    const answer = sheet.ask({
      id: `role:${key}`,
      column: 'jobTitle',
      text: t('excel.question.role', { title }),
      choices: [
        ...offered.map(({ roleId, roleName }) => ({ value: String(roleId), label: roleName })),
        { value: noRole, label: t('excel.question.noRole') },
      ],
      proposed: String((sameName ?? proposable.find(({ roleKey }) => roleKey === usual))?.roleId ?? noRole),
      lines: people.map(({ line }) => line),
    });
    const role = offered.find(({ roleId }) => String(roleId) === answer);
    if (role) for (const { line } of people) roles.set(line, role);
  }
  return roles;
}
