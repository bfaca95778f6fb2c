import type { Endpoint } from '@server/core/endpoint';
import { alarmListEndpoints } from './alarms';
import { channelEndpoints } from './messages/channels';
import { deliveryEndpoints } from './messages/deliveries';
import { inboxEndpoints } from './messages/inbox';
import { recipientEndpoints } from './messages/recipients';

export const alarmEndpoints: Endpoint[] = [
  ...alarmListEndpoints,
  ...recipientEndpoints,
  ...channelEndpoints,
  ...deliveryEndpoints,
  ...inboxEndpoints,
];
