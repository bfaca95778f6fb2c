import { defaultRules } from '@shared/core/api/factory-rules';
import { rolesOf } from '@shared/core/guards';
import type { Account } from '../state/account';

type Loose<T> = { [Name in keyof T]?: T[Name] | null };
type User = Account['user'];
type Reply = Loose<Omit<Account, 'user'>> & { user: Loose<User> & Pick<User, 'userId' | 'userName'> };

/** Another backend has no rule for phone numbers but their length. */
const usualFactory = { ...defaultRules, phonePattern: '^.{1,11}$', shortName: '', cncAppUrl: '', itcAppUrl: '' };

/** The content policy admits no picture from another origin, so the default one stands in for it. */
function admitted(picture: string) {
  const url = URL.parse(picture, location.href);
  return url?.protocol === location.protocol && url.host === location.host ? picture : '';
}

/** The user's details with nothing missing. Another backend has no `factory`, and sends null for whatever is unset. */
export function readAccount({ user, roles, permissions, factory }: Reply): Account {
  return {
    user: {
      userId: user.userId,
      userName: user.userName,
      nickName: user.nickName ?? '',
      avatar: admitted(user.avatar ?? ''),
      phonenumber: user.phonenumber ?? '',
      email: user.email ?? '',
      sex: user.sex || '2',
      status: user.status ?? '0',
      admin: !!user.admin,
      deptId: user.deptId ?? 0,
      dept: user.dept ?? { deptId: 0, deptName: '' },
      roles: user.roles ?? [],
      createTime: user.createTime ?? '',
    },
    roles: [...rolesOf(roles)],
    permissions: permissions ?? [],
    factory: factory ?? usualFactory,
  };
}
