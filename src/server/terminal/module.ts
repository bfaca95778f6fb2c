import type { Module } from '@server/core/module';
import { outboxEndpoints } from './outbox';

export const terminal: Module = {
  endpoints: [...outboxEndpoints],
};
