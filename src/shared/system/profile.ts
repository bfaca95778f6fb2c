import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { anyText, email, givenPassword, nothing, password, rule, text } from '../core/api/values';
import { upload } from '../core/files';
import { signedInUser } from './session';

const { route } = contractsOf('profile');

export const sexes = choices('profile.sex', { '0': 'blue', '1': 'magenta', '2': 'default' });

const own = { permission: 'signedIn', scope: 'factory' } as const;

/** The signed-in user's own account. */
export const profile = {
  /** `postGroup` is always empty: there are no posts here, but clients of this backend family read it. */
  get: route({
    ...own,
    method: 'GET',
    path: '/system/user/profile',
    openTo: ['supplier'],
    reply: 'top',
    watches: ['rights'],
    input: nothing,
    output: z.object({ data: signedInUser, roleGroup: z.string(), postGroup: z.string() }),
  }),
  /** A field that is left out stays as it is. */
  edit: route({
    ...own,
    method: 'PUT',
    path: '/system/user/profile',
    input: z.object({
      nickName: text(30),
      phonenumber: anyText(20).nullish(),
      email: email.nullish(),
      sex: sexes.schema.nullish(),
    }),
    output: z.void(),
  }),
  /** Ends the user's other sessions. RuoYi's own console sends the fields in the query, which works too. */
  changePassword: route({
    ...own,
    method: 'PUT',
    path: '/system/user/profile/updatePwd',
    openTo: ['supplier'],
    secret: true,
    input: z
      .object({ oldPassword: givenPassword, newPassword: password })
      .refine(
        (form) => form.oldPassword.normalize() !== form.newPassword.normalize(),
        rule('profile.error.samePassword', { field: 'newPassword' }),
      ),
    output: z.void(),
  }),
  changeAvatar: route({
    ...own,
    method: 'POST',
    path: '/system/user/profile/avatar',
    body: 'multipart',
    reply: 'top',
    log: 'edit',
    input: z.object({ avatarfile: upload }),
    output: z.object({ imgUrl: z.string() }),
  }),
};

/** Only a hint for display: a crib attendant, 刀具管理员, has this word in the name too. It never grants anything. */
export const isAdmin = (roles: readonly { roleName: string }[]) =>
  roles.some(({ roleName }) => /管理[员員]/.test(roleName));
