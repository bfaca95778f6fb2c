import { deviceSession } from '@shared/system/pairing';
import { session } from '@shared/system/session';

export const routes = {
  captcha: session.captcha,
  signIn: session.signIn,
  signOut: session.signOut,
  info: session.info,
  events: session.events,
  pairingCode: deviceSession.newCode,
  tablet: deviceSession.self,
  badgeSignIn: deviceSession.signIn,
};
