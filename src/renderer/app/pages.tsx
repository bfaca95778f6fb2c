import type { ComponentType } from 'react';
import { accountPages } from '@renderer/features/system/account/pages';
import { boardPages } from '../features/boards/pages';
import { cribPages } from '../features/crib/pages';
import { productionPages } from '../features/production/pages';
import { systemPages } from '../features/system/pages';
import { Loading } from '../kit/Loading';
import { onDemand } from '../kit/on-demand';
import { UnavailablePage } from '../layout/UnavailablePage';

const loaders: Record<string, () => Promise<{ default: ComponentType }>> = {
  ...accountPages,
  ...systemPages,
  ...cribPages,
  ...productionPages,
  ...boardPages,
};

const pages = new Map(Object.entries(loaders).map(([name, load]) => [name, onDemand(load, <Loading />)]));

/** The page behind a menu's component name. Its code loads when it is first opened. */
export const pageNamed = (name: string): ComponentType => pages.get(name.replace(/^\//, '')) ?? UnavailablePage;
