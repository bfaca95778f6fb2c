import { session } from '@shared/system/session';

export const routes = {
  captcha: session.captcha,
  signIn: session.signIn,
  signOut: session.signOut,
  info: session.info,
  events: session.events,
};
