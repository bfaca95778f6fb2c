import type { ComponentType } from 'react';
import { Loading } from '../kit/Loaded';
import { onDemand } from '../kit/on-demand';
import { UnavailablePage } from '../layout/ErrorPage';
import { modules } from './modules';

const declared = modules.flatMap((module) => Object.values(module.pages));
const pages = new Map(declared.map(({ component, load }) => [component, onDemand(load, <Loading />)]));

/** The page behind a menu's component name. Its code loads when it is first opened. */
export const pageNamed = (name: string): ComponentType => pages.get(name.replace(/^\//, '')) ?? UnavailablePage;
