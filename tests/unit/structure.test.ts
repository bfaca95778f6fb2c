import { spawnSync } from 'node:child_process';
import { copyFileSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, sep } from 'node:path';
import { Visitor, parseSync } from 'vite';
import { expect, test } from 'vitest';
import { packageBin } from '../../build/setup/shell.mjs';
import { scratchFolder } from '../support/databases';

/** What the real import rules say of a tree of these files. */
function checkImports(files: Record<string, string>) {
  const cwd = scratchFolder();
  for (const name of ['.dependency-cruiser.mjs', 'tsconfig.json']) copyFileSync(name, join(cwd, name));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(cwd, dirname(name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const { status, stdout, stderr } = spawnSync(process.execPath, [packageBin('dependency-cruiser', 'depcruise'), '.'], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1' },
  });
  const broken = [...stdout.matchAll(/error (\S+): (\S+)/g)].map(([, rule, where]) => `${where} ${rule}`);
  return { failed: status !== 0, broken: broken.sort(), stderr };
}

test('an import that is not of a lower layer fails the check, even a dynamic one or one of a type', () => {
  const found = checkImports({
    'src/shared/crib/takes.ts': 'export type Take = 1;',
    'src/shared/production/parts.ts': 'export const parts = 1;',
    'src/server/crib/allowed.ts': "import '@shared/production/parts'; import '@shared/crib/takes';",
    'src/server/stock/type.ts': "import type { Take } from '@shared/crib/takes';",
    'src/server/stock/sideways.ts': "export { parts } from '../../shared/production/parts';",
    'src/renderer/features/system/Dynamic.tsx':
      "export const page = <a onClick={() => import('@shared/crib/takes')} />;",
    'src/renderer/kit/part.ts': "import '@shared/production/parts';",
    'src/renderer/features/crib/server.ts': "import '@server/crib/allowed';",
    'src/server/unknown/alone.ts': 'export {};',
    'electron/main.ts': "import '@server/crib/allowed';",
  });
  expect(found).toEqual({
    failed: true,
    stderr: '',
    broken: [
      'electron/main.ts programs-share-only-src-shared',
      'src/renderer/features/crib/server.ts programs-share-only-src-shared',
      'src/renderer/features/system/Dynamic.tsx system-imports-only-lower-layers',
      'src/renderer/kit/part.ts page-parts-import-only-shared-core-and-system',
      'src/server/stock/sideways.ts stock-imports-only-lower-layers',
      'src/server/stock/type.ts stock-imports-only-lower-layers',
      'src/server/unknown/alone.ts every-file-is-in-a-known-module',
    ],
  });
});

test('a cycle of folders fails the check, although no files form one', () => {
  const found = checkImports({
    'src/server/crib/module.ts': "import './counts/first';",
    'src/server/crib/tables.ts': 'export {};',
    'src/server/crib/counts/first.ts': "import '../returns/second'; import '../tables';",
    'src/server/crib/counts/fourth.ts': 'export type Count = 1;',
    'src/server/crib/returns/second.ts': 'export {};',
    'src/server/crib/returns/third.ts': "import type { Count } from '../counts/fourth';",
  });
  expect(found).toEqual({
    failed: true,
    stderr: '',
    broken: ['src/server/crib/counts no-folder-cycle', 'src/server/crib/returns no-folder-cycle'],
  });
});

/** dependency-cruiser does not count an import of a subfolder as one of its parent, and so misses these cycles. */
function siblingsInCycles(files: Record<string, string>) {
  const imported = new Map<string, Set<string>>();
  for (const [file, source] of Object.entries(files))
    for (const [, name] of source.matchAll(/(?:from |import[ (])'(\.[^']*|@(?:shared|server|renderer)\/[^']*)'/g)) {
      const target = name.startsWith('@') ? `src/${name.slice(1)}` : posix.join(file, '..', name);
      const [from, to] = [file, target].map((path) => path.split('/').slice(0, -1));
      const depth = from.findIndex((part, index) => part !== to[index]);
      if (depth < 0 || depth === to.length) continue;
      const [folder, sibling] = [from, to].map((parts) => parts.slice(0, depth + 1).join('/'));
      imported.set(folder, (imported.get(folder) ?? new Set<string>()).add(sibling));
    }
  return [...imported.keys()].filter((folder) => {
    const reached = new Set(imported.get(folder));
    for (const one of reached) for (const next of imported.get(one) ?? []) reached.add(next);
    return reached.has(folder);
  });
}

test('no cycle of folders runs through a subfolder', () => {
  expect(
    siblingsInCycles({
      'src/renderer/state/first.ts': "import '../kit/form/second';",
      'src/renderer/kit/third.ts': "import type { Fourth } from '@renderer/state/fourth';",
    }),
  ).toEqual(['src/renderer/state', 'src/renderer/kit']);

  const paths = globSync('{src,electron}/**/*.{ts,tsx}').map((path) => path.replaceAll(sep, '/'));
  expect(siblingsInCycles(Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'utf8')])))).toEqual([]);
});

function tablesDeclaredIn(file: string, source: string) {
  const names: string[] = [];
  if (!source.includes('interface Tables')) return names;
  new Visitor({
    TSInterfaceDeclaration({ id, body }) {
      if (id.name !== 'Tables') return;
      for (const member of body.body) if ('key' in member && 'name' in member.key) names.push(member.key.name);
    },
  }).visit(parseSync(file, source).program);
  return names;
}

/** A table that is named in a variable goes unseen. */
const write =
  /(?:insertInto|updateTable|deleteFrom|mergeInto)\(\s*'(\w+)|\b(?:saveEdit|(?:insert|update|delete)Rows?)\(\s*[\w.]+,\s*'(\w+)|(?:insert into|delete from) "?(\w+)|update "?(\w+)"? set/g;

/** Migrations, restores, copies and the demo work on the whole database. */
const wholeDatabase = /^app\/(database|restore|copy|demo)\b/;

test('only the module that declares a table writes to it', () => {
  const files = globSync('**/*.ts', { cwd: 'src/server' }).map((name) => {
    const path = name.replaceAll(sep, '/');
    return { path, module: path.split('/')[0], source: readFileSync(`src/server/${path}`, 'utf8') };
  });
  const owners = new Map(
    files.flatMap(({ path, module, source }) => tablesDeclaredIn(path, source).map((table) => [table, module])),
  );
  const writes = files
    .filter(({ path }) => !wholeDatabase.test(path))
    .flatMap((file) => [...file.source.matchAll(write)].map((match) => ({ ...file, table: match.slice(1).join('') })))
    .filter(({ table }) => owners.has(table));

  expect(writes).toContainEqual(expect.objectContaining({ module: 'catalogue', table: 'product' }));
  const foreign = writes.filter(({ module, table }) => owners.get(table) !== module);
  expect(foreign.map(({ path, table }) => `${path} writes ${table}, a table of ${owners.get(table)}`)).toEqual([]);
});
