/** No longer text is ever matched against the pattern. */
const longestPhone = 20;
const mostWays = 10_000;

const token = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?(?::|<?[=!]|<[^>]+>)|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;

export function isPattern(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

/** How often a quantifier lets its subject occur. Undefined for any other token. */
function repeatsOf(text = ''): [least: number, most: number] | undefined {
  if (text.startsWith('?')) return [0, 1];
  if (/^[*+]/.test(text)) return [0, longestPhone];
  const [, least, most = least] = /^\{(\d+)(?:,(\d*))?\}/.exec(text) ?? [];
  return least ? [Number(least), Math.max(Number(least), most ? Number(most) : longestPhone)] : undefined;
}

/** Takes one group off `tokens`, and counts the ways in which a matcher could try it. */
function takeGroup(tokens: string[]): { ways: number; plain: boolean } {
  let [earlierBranches, branch, plain] = [0, 1, true];
  for (let next = tokens.shift(); next && next !== ')'; next = tokens.shift()) {
    if (next === '|') {
      [earlierBranches, branch, plain] = [earlierBranches + branch, 1, false];
      continue;
    }
    const subject = next.startsWith('(') ? takeGroup(tokens) : { ways: 1, plain: true };
    const repeats = repeatsOf(tokens[0]);
    if (repeats) tokens.shift();
    const [least, most] = repeats ?? [1, 1];
    const unbounded = most > longestPhone || (most > 1 && !subject.plain);
    branch *= unbounded ? Infinity : subject.ways + most - least;
    plain &&= subject.plain && !repeats;
  }
  return { ways: earlierBranches + branch, plain };
}

/** False for a pattern that could backtrack for long: nested quantifiers, repeated alternatives, or many choices in a row. */
export const isQuickPattern = (source: string) => takeGroup([...(source.match(token) ?? [])]).ways <= mostWays;

/** The pattern as it is applied: to the whole number, and only to a text short enough to be one. */
export const wholePhone = (source: string) => `^(?=.{0,${longestPhone}}$)(?:${source})$`;
