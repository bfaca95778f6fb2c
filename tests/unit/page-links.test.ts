import { expect, test } from 'vitest';
import { modules as serverModules } from '@server/app/modules';
import { builtInMenuOf, type MenuEntry } from '@server/system/declarations';
import { modules } from '@renderer/app/modules';
import { staticRoutes } from '@renderer/app/static-routes';

const menu = builtInMenuOf({ modules: serverModules });

function pathOf({ path, under }: MenuEntry): string {
  const group = menu.find(({ key }) => key === under);
  return path.startsWith('/') ? path : `${group ? pathOf(group) : ''}/${path}`;
}

const placing = ({
  component,
  path,
  permission,
}: {
  component?: string;
  path: string;
  permission?: string | readonly string[];
}) => `${component} at ${path} for ${String(permission ?? 'signedIn')}`;

test('links lead where the built-in menu and the static routes put each page, with the same permission', () => {
  const inMenu = menu.filter(({ component }) => component).map((entry) => placing({ ...entry, path: pathOf(entry) }));
  const declared = modules.flatMap(({ pages }) => Object.values(pages)).map(placing);
  expect(new Set(declared)).toEqual(new Set([...inMenu, ...staticRoutes.map(placing)]));
});

test('no two modules give a page the same key', () => {
  const keys = modules.flatMap(({ pages }) => Object.keys(pages));
  expect(keys).toEqual([...new Set(keys)]);
});
