import { spawnSync } from 'node:child_process';

/** Whether a program starts. A test without its program is skipped, except in CI, where it fails. */
export function hasProgram(program: string) {
  const found = !spawnSync(program, ['--help'], { stdio: 'ignore' }).error;
  if (!found && process.env.TOOLCRIB_REQUIRE_PROGRAMS)
    throw new Error(`${program} is required here, but is not installed.`);
  return found;
}
