import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Visitor, parseSync, type ESTree } from 'vite';
import { expect, test } from 'vitest';
import { chinese } from '../support/messages';

/** Attributes and properties whose value a person reads or hears. */
const readable =
  /^(alt|label|title|placeholder|description|content|extra|help|hint|tip|tooltip|message|text|(un)?[cC]heckedChildren|aria-(label|description|placeholder|roledescription|valuetext)|\w+(Text|Title|Label))$/;
/** `message.success('...')` and its like. */
const announcing = /^message\.(success|error|info|warning|loading)$/;
const wordy = /\p{L}{2}/u;
/** Such as `menu.wall`: it is translated where it is shown. */
const messageKey = /^[a-z]\w*(\.\w*)+$/;

/** The literal texts that an expression can evaluate to. What is passed to a function is that function's business. */
function textsOf(node: ESTree.Node | null): string[] {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? [node.value] : [];
  if (node?.type === 'TemplateLiteral')
    return [...node.quasis.map(({ value }) => value.raw), ...node.expressions.flatMap(textsOf)];
  if (node?.type === 'JSXText') return [node.value.replace(/&\w+;/g, '')];
  if (node?.type === 'JSXExpressionContainer' || node?.type === 'ParenthesizedExpression')
    return textsOf(node.expression);
  if (node?.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(textsOf);
  if (node?.type === 'LogicalExpression' || (node?.type === 'BinaryExpression' && node.operator === '+'))
    return [node.left, node.right].flatMap(textsOf);
  return [];
}

function literalsIn(file: string, source: string): string[] {
  const { program, errors } = parseSync(file, source);
  expect(errors, file).toEqual([]);
  const found = new Set<string>();
  const sourceOf = ({ start, end }: ESTree.Node) => source.slice(start, end);
  const note = (node: ESTree.Node, text: string) =>
    found.add(`${file}:${source.slice(0, node.start).split('\n').length} ${text.trim()}`);

  function shown(node: ESTree.Node | null) {
    for (const text of textsOf(node)) if (node && wordy.test(text) && !messageKey.test(text)) note(node, text);
  }
  const anywhere = (node: ESTree.Node, text: unknown) =>
    typeof text === 'string' && chinese.test(text) && note(node, text);

  new Visitor({
    JSXElement: ({ children }) => children.forEach(shown),
    JSXFragment: ({ children }) => children.forEach(shown),
    JSXAttribute: ({ name, value }) => readable.test(sourceOf(name)) && shown(value),
    // Outside components, such a property is as likely to name a message as to be one.
    Property: ({ key, value }) =>
      file.endsWith('.tsx') && readable.test(sourceOf(key).replaceAll("'", '')) && shown(value),
    CallExpression: (call) => announcing.test(sourceOf(call.callee)) && shown(call.arguments[0] ?? null),
    JSXText: (node) => anywhere(node, node.value),
    Literal: (node) => anywhere(node, node.value),
    TemplateElement: (node) => anywhere(node, node.value.raw),
  }).visit(program);
  return [...found];
}

test('no component holds a text of its own', () => {
  const files = readdirSync('src/renderer', { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => join('src/renderer', name));

  expect(files).toContain(join('src/renderer/app/Gate.tsx'));
  expect(files.flatMap((file) => literalsIn(file, readFileSync(file, 'utf8')))).toEqual([]);
});

test.each([
  ['<p>Hello</p>', 'Hello'],
  ["<>{ok ? t('common.yes') : 'Never'}</>", 'Never'],
  ['<b>{`${count} tools`}</b>', 'tools'],
  ['<Input placeholder="Name" />', 'Name'],
  ["<button aria-label={name || 'Close'} />", 'Close'],
  ["modal.confirm({ okText: 'Delete' })", 'Delete'],
  ["message.success('Saved')", 'Saved'],
  ["const unit = '把'", '把'],
])('the text in %s is noticed', (source, text) => {
  expect(literalsIn('a.tsx', source)).toEqual([`a.tsx:1 ${text}`]);
});

test('translated texts, punctuation, class names and comments are not taken for texts', () => {
  const source = `// 注释
    <a className="big link" href="/home" title={t('common.back')}>{used} / {total}&nbsp;{kind === 'take' && name}</a>`;

  expect(literalsIn('a.tsx', source)).toEqual([]);
});
