import { machineOptions } from '@shared/plant/machines';
import { calls } from '@shared/production/calls';

export const routes = {
  open: calls.open,
  raise: calls.raise,
  answer: calls.answer,
  resolve: calls.resolve,
  withdraw: calls.withdraw,
  machines: machineOptions,
};
