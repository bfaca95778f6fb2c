import { choices, type ValueOf } from '../core/api/choices';

export const deliveryWays = choices('delivery.way', {
  console: 'blue',
  desktop: 'geekblue',
  email: 'purple',
  wecom: 'green',
  dingtalk: 'cyan',
});
export type DeliveryWay = ValueOf<typeof deliveryWays>;

/** The ways that leave the server, each through a channel that has to be set up. The others reach a user's account. */
export const channelWays = ['email', 'wecom', 'dingtalk'] as const satisfies DeliveryWay[];
export type ChannelWay = (typeof channelWays)[number];

export const reachesAccount = (way: DeliveryWay) => way === 'console' || way === 'desktop';

export const deliveryStatuses = choices('delivery.status', {
  waiting: 'gold',
  sending: 'blue',
  sent: 'green',
  failed: 'red',
});
export type DeliveryStatus = ValueOf<typeof deliveryStatuses>;

export const canSendAgain = ({ status }: { status: DeliveryStatus }) => status === 'failed' || status === 'waiting';

export const mailSecurities = choices('channel.security', { tls: 'green', starttls: 'green', none: 'orange' });
export type MailSecurity = ValueOf<typeof mailSecurities>;
