import type { Module } from '@server/core/module';
import { findToolEndpoints } from './find-tool';
import { jobEndpoints } from './job-endpoints';
import { jobToolEndpoints } from './job-tools';
import { outboxEndpoints } from './outbox';

export const terminal: Module = {
  endpoints: [...jobEndpoints, ...jobToolEndpoints, ...findToolEndpoints, ...outboxEndpoints],
};
