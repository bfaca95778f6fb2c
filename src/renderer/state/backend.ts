import { create } from 'zustand';
import { checkInput, type Checked } from '@shared/core/api/check-input';
import type { FactoryRules } from '@shared/core/api/factory-rules';
import type { Access, Received, Route } from '@shared/core/api/route';
import type { Message, MessageKey, Translate } from '@shared/core/i18n/messages';
import type { session } from '@shared/system/session';

type Fields = Record<string, unknown>;

/** A permission, or a route. */
export type Capability = Access | Route;

/** What the console may ask about the server that it talks to. */
export interface Backend {
  /** Whether it has a route, or any use for a permission. */
  has(what: Capability): boolean;
  /** Whether a page, by its component name, works on it. */
  hasPage(component: string): boolean;
  /** Whether a route takes an input field. Forms leave out the others, unless they are only shown. */
  takes(route: Route, field: string): boolean;
  /** Whether a route gives a column or another output field. Tables leave out the others. */
  gives(route: Route, field: string): boolean;
  /** Whether a route requires a field. Undefined leaves that to the contract and the form. */
  requires(route: Route, field: string): boolean | undefined;
  /** Texts that are replaced on it or, with null, left out. */
  texts: { [Key in MessageKey]?: Message | null };
  check(contract: Pick<Route, 'input' | 'area'>, values: Fields, rules: FactoryRules, t: Translate): Checked<unknown>;
  send<T>(route: Route, input: Fields, send: (route: Route, input: Fields) => Promise<T>): Promise<T>;
}

/** Our own server follows the contracts as they are written. */
export const ownBackend: Backend = {
  has: () => true,
  hasPage: () => true,
  takes: () => true,
  gives: () => true,
  requires: () => undefined,
  texts: {},
  check: checkInput,
  send: (route, input, send) => send(route, input),
};

/** Our server as a supplier's user meets it: it has only the routes that are open to them. */
const supplierBackend: Backend = {
  ...ownBackend,
  has: (what) =>
    typeof what === 'string' ||
    !('method' in what) ||
    what.permission === 'public' ||
    !!what.openTo?.includes('supplier'),
};

interface Server {
  backend?: Backend;
  health?: Received<typeof session.health>;
  /** A supplier's user is signed in. */
  forSupplier?: boolean;
}

const backendOf = ({ backend = ownBackend, forSupplier }: Server) => (forSupplier ? supplierBackend : backend);

/** Empty until `api/backend.ts` has identified the server. */
export const useServer = create<Server>(() => ({}));

export const useBackend = () => useServer(backendOf);

/** The same, for code outside a component. */
export const currentBackend = () => backendOf(useServer.getState());

export const useIsDemo = () => useServer(({ health }) => !!health?.demo);
