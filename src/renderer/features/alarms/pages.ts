export const alarmsPages = {
  'crib/alarms/index': () => import('./AlarmsPage'),
  'crib/deliveries/index': () => import('./DeliveriesPage'),
  'crib/messages/index': () => import('./MessagesPage'),
};
