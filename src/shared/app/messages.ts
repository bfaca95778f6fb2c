// The English texts type every message key.
import type alarms from '@locales/en/alarms.json';
import type boards from '@locales/en/boards.json';
import type cabinetLink from '@locales/en/cabinet-link.json';
import type catalogue from '@locales/en/catalogue.json';
import type core from '@locales/en/core.json';
import type crib from '@locales/en/crib.json';
import type plant from '@locales/en/plant.json';
import type production from '@locales/en/production.json';
import type purchasing from '@locales/en/purchasing.json';
import type signIn from '@locales/en/sign-in.json';
import type stock from '@locales/en/stock.json';
import type system from '@locales/en/system.json';
import type terminal from '@locales/en/terminal.json';
import type tooling from '@locales/en/tooling.json';

type Texts = typeof core &
  typeof signIn &
  typeof system &
  typeof alarms &
  typeof plant &
  typeof catalogue &
  typeof stock &
  typeof production &
  typeof crib &
  typeof tooling &
  typeof purchasing &
  typeof cabinetLink &
  typeof boards &
  typeof terminal;

declare module '../core/i18n/messages' {
  interface Areas extends Texts {}
}
