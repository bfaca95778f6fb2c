import { dirname, isAbsolute, relative, sep } from 'node:path';

/** The installer empties the program's folder at an upgrade, so nothing of the factory's may be kept in it. */
export function isInProgramFolder(folder: string, code = import.meta.dirname, program = process.execPath) {
  const way = relative(dirname(program), folder);
  return code.includes('app.asar') && way.split(sep)[0] !== '..' && !isAbsolute(way);
}
