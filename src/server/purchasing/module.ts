import type { Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';

const names = {
  permissions: {},
  topics: [],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    purchasing: typeof names;
  }
}

export const purchasing: Module = {
  ...names,
  endpoints: [],
};
