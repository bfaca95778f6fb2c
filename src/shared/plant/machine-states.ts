import { choices } from '../core/api/choices';

export const machineStates = choices('machineState.state', {
  running: 'green',
  setup: 'cyan',
  idle: 'default',
  stopped: 'orange',
  fault: 'red',
  unknown: 'default',
});

/** `system` is what follows from a booking, such as a plan's last piece. */
export const stateSources = choices('machineState.source', {
  person: 'default',
  downtime: 'default',
  machine: 'default',
  system: 'default',
});

/** The dictionary of reasons for a stop. */
export const stopReasons = 'stop_reason';

/** A stop for the reason with this value is a fault. */
export const faultReason = 'fault';
