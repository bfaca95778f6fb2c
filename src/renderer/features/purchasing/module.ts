import type { Module } from '@renderer/kit/module';

const pages = {};

declare module '@renderer/kit/module' {
  interface ModulePages {
    purchasing: typeof pages;
  }
}

export const purchasing: Module = {
  pages,
};
