import type { ComponentType } from 'react';
import { alarmsPages } from '../features/alarms/pages';
import { boardsPages } from '../features/boards/pages';
import { cabinetLinkPages } from '../features/cabinet-link/pages';
import { cataloguePages } from '../features/catalogue/pages';
import { cribPages } from '../features/crib/pages';
import { plantPages } from '../features/plant/pages';
import { productionPages } from '../features/production/pages';
import { stockPages } from '../features/stock/pages';
import { systemPages } from '../features/system/pages';
import { toolingPages } from '../features/tooling/pages';
import { Loading } from '../kit/Loading';
import { onDemand } from '../kit/on-demand';
import { UnavailablePage } from '../layout/UnavailablePage';

const loaders: Record<string, () => Promise<{ default: ComponentType }>> = {
  ...systemPages,
  ...alarmsPages,
  ...plantPages,
  ...cataloguePages,
  ...stockPages,
  ...productionPages,
  ...cribPages,
  ...toolingPages,
  ...cabinetLinkPages,
  ...boardsPages,
};

const pages = new Map(Object.entries(loaders).map(([name, load]) => [name, onDemand(load, <Loading />)]));

/** The page behind a menu's component name. Its code loads when it is first opened. */
export const pageNamed = (name: string): ComponentType => pages.get(name.replace(/^\//, '')) ?? UnavailablePage;
