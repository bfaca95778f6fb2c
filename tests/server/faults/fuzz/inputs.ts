// Inputs made from a route's own schema.
import { defaultRules, withRules } from '@shared/core/api/factory-rules';
import type { Route } from '@shared/core/api/route';
import { describeInput } from '@server/core/http/parse';
import { alternativesOf, valuesOf, type Schema } from '../../../fixtures/narrowings';
import type { Random } from '../../seeded/random';
import { badValues, oddTexts, oddTimes } from './bad-values';
import { isRecord, type Fields, type KnownRows } from './known-rows';

/** For the rules that a JSON schema does not show. */
const formats = ['2026-03-09', '2026-03-10 09:30:00', '2026-03-12 16:00:00', '08:00', '13900001111', 'a@example.test'];

export function inputMaker(random: Random, known: KnownRows, fileFor: (route: Route) => File) {
  const schemaOf = (route: Route) => describeInput(route) as Schema;

  function number({ type, minimum = -1e15, maximum = 1e15 }: Schema, odd: boolean) {
    if (odd) return random.pick([minimum, maximum]);
    const small = Math.min(Math.max(random.pick([1, 1, 2, random.between(1, 40)]), minimum), maximum);
    return type === 'number' && random.chance(0.3) ? small + 0.25 : small;
  }

  function text({ minLength = 0, maxLength = 300 }: Schema, name: string, odd: boolean) {
    if (/(At|Time|Date|Day)$/.test(name)) return random.pick(odd ? oddTimes : formats.slice(0, 4));
    if (odd) return random.pick([...oddTexts, '刀'.repeat(maxLength), '🔧'.repeat(maxLength / 2)]);
    const word = `w${random.between(1, 99_999)}`.padEnd(minLength, 'x').slice(0, maxLength);
    return random.pick([word, word, word, String(random.between(1000, 9999)), random.pick(formats)]);
  }

  /** `oddness` is the chance that a value lies at the edge of what its schema takes. */
  function make(route: Route, schema: Schema, name: string, row: Fields, oddness: number): unknown {
    const one = random.weighted(alternativesOf(schema), ({ type }) => (type === 'null' ? 0.1 : 1)) ?? {};
    const odd = random.chance(oddness);
    if (one.type === 'null') return null;
    if (one.format === 'binary') return fileFor(route);
    if (one.type === 'object') return fields(route, one, oddness);
    if (one.type === 'array') {
      if (Array.isArray(row[name]) && random.chance(0.6)) return structuredClone(row[name]);
      const length = Math.max(one.minItems ?? 0, odd ? random.between(0, 4) : 1);
      const itemName = name.replace(/s$/, '');
      const item = (index: number) =>
        make(route, one.prefixItems?.[index] ?? one.items ?? {}, itemName, index === 0 ? row : {}, oddness);
      return Array.from({ length: one.prefixItems?.length ?? length }, (_, index) => item(index));
    }

    const isKey = /^(id|version|key)$|Id$/.test(name);
    const borrowed = row[name] ?? (name === 'id' || name === 'quantity' ? undefined : known.valueOf(name));
    const fits =
      valuesOf(one)?.includes(borrowed) ?? typeof borrowed === (one.type === 'integer' ? 'number' : one.type);
    // A new row needs a name of its own.
    const borrowing = isKey ? 0.95 : route.method === 'POST' && /name|code|key|number/i.test(name) ? 0.5 : 0.8;
    if (fits && (!odd || isKey) && random.chance(borrowing)) return borrowed;
    const values = valuesOf(one);
    if (values) return random.pick(values);
    if (one.type === 'boolean') return random.chance(0.5);
    return one.type === 'integer' || one.type === 'number' ? number(one, odd) : text(one, name, odd);
  }

  function fields(route: Route, { properties = {}, required = [] }: Schema, oddness: number) {
    const names = Object.keys(properties);
    const row = known.rowFor(route, names);
    // Many filters at once would match nothing.
    const chance = route.method === 'GET' || route.reply === 'file' ? Math.min(1.5 / names.length, 0.6) : 0.5;
    const wanted = (name: string) =>
      required.includes(name) ||
      random.chance(name === 'orderByColumn' || name === 'isAsc' ? 0.6 : name in row ? chance * 1.5 : chance / 1.5);
    const made = names.filter(wanted).map((name) => [name, make(route, properties[name], name, row, oddness)]);
    return Object.fromEntries(made) as Fields;
  }

  /** One that the schema takes, if a few tries find one. */
  function valid(route: Route, oddness: number) {
    let input = fields(route, schemaOf(route), oddness);
    for (let tries = 0; tries < 25; tries += 1) {
      const { error } = withRules(defaultRules, () => route.input.safeParse(input));
      if (!error) break;
      const fresh = fields(route, schemaOf(route), oddness);
      const wrong = error.issues.map(({ path }) => String(path[0] ?? ''));
      if (wrong.includes('') || tries % 8 === 7) input = fresh;
      else for (const name of wrong) input[name] = fresh[name];
    }
    return input;
  }

  function spoil(schema: Schema, value: unknown): unknown {
    const [one] = alternativesOf(schema);
    if (Array.isArray(value) && random.chance(0.7)) return [spoil(one.items ?? {}, value[0]), ...value.slice(1)];
    if (isRecord(value) && one.properties && random.chance(0.9)) return spoilField(one, value);
    return random.pick(random.pick(badValues(one)) ?? []);
  }

  function spoilField({ properties = {} }: Schema, input: Fields, name = random.pick(Object.keys(properties)) ?? 'x') {
    return { ...input, [name]: spoil(properties[name] ?? {}, input[name]) };
  }

  /** A valid one with a single bad value, so that no other fault is refused first. */
  const invalid = (route: Route) => spoilField(schemaOf(route), valid(route, 0));

  return { valid, invalid };
}
