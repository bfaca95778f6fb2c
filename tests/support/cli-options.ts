import { readOptions, serverFlags } from '@server/app/entries/cli-options';

/** What the server makes of a command line, without running it. */
export function optionsOf(args: string[], env: NodeJS.ProcessEnv = {}) {
  const program = serverFlags(env);
  program.allowExcessArguments().parse(args, { from: 'user' });
  return readOptions(program);
}
