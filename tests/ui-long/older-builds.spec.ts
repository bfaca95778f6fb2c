// Reads the built files, and holds what they use against MDN's data on each browser.
import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { parse, type AnyNode } from 'acorn';
import { full } from 'acorn-walk';
import postcss, { type AtRule, type Declaration } from 'postcss';
import { allBrowsers, compat, consoleBrowsers, lacks, missingApis, wallBrowsers } from '../support/older-browsers';

const folder = 'out/renderer/assets';
const built = (pattern: RegExp) =>
  readdirSync(folder)
    .filter((name) => pattern.test(name))
    .map((name) => readFileSync(`${folder}/${name}`, 'utf8'));

const missing = new Set(missingApis(allBrowsers));

function newerPattern(pattern: string, flags = '') {
  if (/\(\?<[=!]/.test(pattern)) return 'lookbehind';
  return /[dv]/.test(flags) || /\(\?[ims-]+:/.test(pattern) ? 'newer flag' : undefined;
}

function textOf(node?: AnyNode) {
  if (node?.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.cooked).join('');
  return node?.type === 'Literal' ? String(node.value) : '';
}

function newerIn(node: AnyNode) {
  if (node.type === 'ChainExpression' || node.type === 'StaticBlock') return node.type;
  if ('operator' in node && ['??', '??=', '||=', '&&='].includes(node.operator)) return node.operator;
  if (node.type === 'MethodDefinition' && node.key.type === 'PrivateIdentifier') return 'private method';
  if (node.type === 'BinaryExpression' && node.left.type === 'PrivateIdentifier') return 'private in';
  if (node.type === 'Literal' && node.regex) return newerPattern(node.regex.pattern, node.regex.flags);
  if (node.type === 'Identifier' && missing.has(node.name)) return node.name;
  if (node.type === 'MemberExpression' && node.object.type === 'Identifier' && node.property.type === 'Identifier') {
    const owner = { navigator: 'Navigator', document: 'Document', crypto: 'Crypto', window: 'Window' }[
      node.object.name
    ];
    const path = `${owner ?? node.object.name}.${node.property.name}`;
    return missing.has(path) ? path : undefined;
  }
  if ('callee' in node && node.callee.type === 'Identifier' && node.callee.name === 'RegExp')
    return newerPattern(textOf(node.arguments[0]), textOf(node.arguments[1]));
  return undefined;
}

function newerScript(code: string) {
  const found: (string | undefined)[] = [];
  const tree = parse(code, { ecmaVersion: 2022, sourceType: 'module', allowAwaitOutsideFunction: false });
  full(tree, (node) => found.push(newerIn(node)));
  // core-js supplies all of the language's own, but for Intl.
  return found.filter(
    (name) => name && (name.startsWith('Intl.') || !(name.split('.')[0] in compat.javascript.builtins)),
  );
}

function newerStyles(code: string) {
  const { properties, selectors, types } = compat.css;
  const functions = { ...types, ...types.color, ...types.gradient };
  const found: string[] = [];
  const root = postcss.parse(code);
  root.walkAtRules(({ name, params }) => {
    if (lacks(allBrowsers, compat.css['at-rules'][name]) || (name === 'media' && /[<>]/.test(params)))
      found.push(`@${name}: ${params}`);
  });
  root.walkRules(({ selector, parent, nodes }) => {
    if ((parent as AtRule).name === 'supports') return;
    const onWall =
      /\.(wall|kiosk|pairing|centred)|^(html|body|:root|\*)/.test(selector) && !/\.layout|\.sheet/.test(selector);
    const check = (name: string, feature) => {
      if (lacks(onWall ? wallBrowsers : {}, feature) || lacks(consoleBrowsers, feature)) found.push(name);
    };
    if (parent?.type === 'rule') check('nesting', selectors.nesting);
    for (const [, name] of selector.matchAll(/:([a-z-]+)/g)) check(`:${name}`, selectors[name]);
    const declarations = nodes.filter((node): node is Declaration => node.type === 'decl');
    for (const { prop, value } of declarations) {
      if (prop.startsWith('-webkit-') || declarations.some((other) => other.prop === `-webkit-${prop}`)) continue;
      check(prop, properties[prop]);
      for (const word of value.split(' ')) check(`${prop}: ${word}`, properties[prop]?.[word]);
      for (const [, name] of value.matchAll(/([a-z-]+)\(/g)) check(`${name}()`, functions[name]);
      if (/\dcq[a-z]/.test(value)) check('container units', types.length.container_query_length_units);
      if (/\d[dsl]v[hw]/.test(value)) check('dvh', types.length.viewport_percentage_units_dynamic);
      if (
        /^(row-|column-)?gap$/.test(prop) &&
        !declarations.some((other) => other.prop === 'display' && /grid/.test(other.value))
      )
        check('flex gap', properties.gap.flex_context);
    }
  });
  return found;
}

const distinct = (found: unknown[]) => [...new Set(found.map(String))].toSorted();

const polyfilled = [
  'AbortSignal.any',
  'AbortSignal.timeout',
  'URL.canParse',
  'URL.parse',
  'structuredClone',
  'Document.exitFullscreen',
  'Document.fullscreenElement',
  'Document.fullscreenEnabled',
];
/** The code asks for these before it uses them. */
const askedFor = [
  'BroadcastChannel',
  'Intl.supportedValuesOf',
  'Navigator.locks',
  'Navigator.connection',
  'Window.cookieStore',
  'reportError',
];
/** Used only in the desktop app. */
const desktopOnly = ['requestIdleCallback'];
/** Without these, only scrollbars, bouncing, a bar's colour, focus rings, the margins of a print, and a long list's height and speed differ. */
const cosmetic = [
  ':focus-visible',
  ':-moz-progress-bar',
  'overscroll-behavior',
  'contain',
  'scrollbar-color',
  'scrollbar-width',
  '@page',
  'content-visibility',
  'contain-intrinsic-height',
];
/** The data on these is about flex boxes, and we use them on grids. */
const onGrids = ['align-content: start', 'place-content: start'];

test('the built scripts need nothing that Chromium 79 or Safari 15 lacks', () => {
  // The polyfills try newer things on purpose, so only their syntax counts.
  const ofPolyfills = built(/^polyfills.*\.js$/)
    .flatMap(newerScript)
    .filter((name) => !missing.has(`${name}`) && name !== 'newer flag');
  const found = distinct([...built(/^(?!polyfills|pdf[.-]|read-code).*\.js$/).flatMap(newerScript), ...ofPolyfills]);
  expect(found).toContain('URL.parse');
  expect(found.filter((name) => ![...polyfilled, ...askedFor, ...desktopOnly].includes(name))).toEqual([]);
});

/** PDF.js asks for these before it draws with them, or uses them only for editing. */
const optionalInPdfJs = [
  'CompressionStream',
  'Crypto.randomUUID',
  'DecompressionStream',
  'ImageDecoder',
  'Navigator.gpu',
  'OffscreenCanvas',
  'Sanitizer',
  'VideoFrame',
];

test('the PDF reader has no newer syntax, and names no other newer API than those', () => {
  const scripts = built(/^pdf[.-].*\.js$/);
  // The console's reader, the terminal's, and their worker.
  expect(scripts).toHaveLength(3);
  const allowed = [...polyfilled, ...askedFor, ...optionalInPdfJs];
  expect(distinct(scripts.flatMap(newerScript)).filter((name) => !allowed.includes(name))).toEqual([]);
});

test("the terminal's reader of codes names only newer APIs that it tries before it needs them", () => {
  const found = distinct(built(/^read-code.*\.js$/).flatMap(newerScript));
  expect(found.filter((name) => ![...polyfilled, ...askedFor].includes(name))).toEqual([
    'OffscreenCanvas',
    'OffscreenCanvasRenderingContext2D',
    'VideoFrame',
  ]);
});

test('the built styles suit Chrome 109 and Safari 15, and those of the wall Chromium 79', () => {
  const sheets = built(/\.css$/);
  expect(sheets.join()).toContain('.wall-frame');
  expect(
    distinct(sheets.flatMap(newerStyles)).filter(
      (name) => !cosmetic.includes(name.split(': ')[0]) && !onGrids.includes(name),
    ),
  ).toEqual([]);
});

test('any browser can read the script that says it is too old', () => {
  const [check] = built(/^browser-check/);
  expect(parse(check, { ecmaVersion: 5 }).body).toHaveLength(1);
});

test('these checks notice what is too new', () => {
  for (const code of [
    'a?.b',
    'a ??= 1',
    '/(?<=a)b/',
    'RegExp(`(?<!a)b`)',
    'crypto.randomUUID()',
    'Intl.supportedValuesOf(a)',
    'class A { #b() {} }',
  ])
    expect(newerScript(code), code).toHaveLength(1);
  for (const code of [
    '.wall{display:flex;gap:1em}',
    '.wall{inset:0}',
    '.wall :where(p){top:0}',
    '.pairing{height:9dvh}',
    '.wall{aspect-ratio:1}',
    '.a{width:1cqw}',
    '.a:has(b){top:0}',
    '.a{height:9dvh}',
    '.a{color:color-mix(in srgb,red,blue)}',
    '.a{.b{top:0}}',
    '@container (width>1px){}',
  ])
    expect(newerStyles(code), code).not.toEqual([]);
});
