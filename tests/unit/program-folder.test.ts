import { expect, test } from 'vitest';
import { isInProgramFolder } from '@server/core/disks/this-computer';

test("data is refused only inside an installed app's own folder", () => {
  const [code, program] = ['/opt/toolcrib/resources/app.asar/out/main', '/opt/toolcrib/toolcrib'];
  const folders = ['/opt/toolcrib', '/opt/toolcrib/data', '/opt/toolcrib-data', '/opt'];

  expect(folders.map((folder) => isInProgramFolder(folder, code, program))).toEqual([true, true, false, false]);
  expect(isInProgramFolder('/opt/toolcrib/data', '/src/out/main', program)).toBe(false);
});
