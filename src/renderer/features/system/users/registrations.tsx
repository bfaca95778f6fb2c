import type { ReceivedRow } from '@shared/core/api/list';
import { sexes } from '@shared/system/profile';
import { users } from '@shared/system/users';
import { useBulk } from '@renderer/kit/actions/bulk';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { OrgTreeSelect } from './org-tree';
import { NewUserRoles } from './UserForms';

type User = ReceivedRow<typeof users.list>;

const each = {
  suits: ({ pending }: User) => !!pending,
  name: ({ nickName, userName }: User) => nickName || userName,
  about: ({ userName, phonenumber }: User) => [userName, phonenumber].filter(Boolean).join(' · '),
};

/** Approves several people who registered themselves into one organization, or turns them down. */
export function useTickedRegistrations() {
  const t = useT();
  const can = useCan();
  const bulk = useBulk();
  return (ticked: readonly User[]) => [
    can(users.choices) &&
      bulk(ticked, {
        ...each,
        label: t('user.approve'),
        route: users.edit,
        lead: t('user.approveTicked'),
        input: (user, { deptId, roleIds }) => ({
          ...user,
          sex: sexes.values.find((value) => value === user.sex),
          deptId,
          roleIds,
          status: '0' as const,
        }),
        fields: (field, { deptId }) => [
          field.custom('deptId', <OrgTreeSelect />),
          field.custom('roleIds', <NewUserRoles deptId={deptId} />),
        ],
      }),
    bulk(ticked, {
      ...each,
      label: t('user.turnDown'),
      route: users.turnDown,
      lead: t('user.turnDownLead'),
      input: ({ userId, version }) => ({ userId, version }),
      danger: true,
    }),
  ];
}
