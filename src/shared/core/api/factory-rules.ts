/** The settings that the value schemas depend on. */
export interface FactoryRules {
  timeZone: string;
  phonePattern: string;
  /** The server's time. It decides what a time in the repeated autumn hour means. */
  now?: number;
}

export const defaultRules: FactoryRules = { timeZone: 'Asia/Shanghai', phonePattern: '^1[3-9]\\d{9}$' };

let current = defaultRules;

export const factoryRules = () => current;

/** zod passes no context to a schema, so the rules are set around each parse. `parse` must be synchronous. */
export function withRules<T>(rules: FactoryRules, parse: () => T): T {
  const outer = current;
  current = rules;
  try {
    return parse();
  } finally {
    current = outer;
  }
}
