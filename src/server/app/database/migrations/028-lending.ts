import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, addColumns, index }) => {
  await addColumns('product', { calibrationMonths: c.int });
  await addColumns('movement', { lent: c.int });
  await addColumns('tool', {
    lent: c.int,
    calibratedOn: c.maybeText,
    calibrationDueOn: c.maybeText,
    outOfCalibration: c.int,
  });
  await index('product', 'calibrationMonths', '"calibrationMonths" > 0');
  await index('tool', 'placeId, place, status, frozen', '"outOfCalibration" = 1');

  await table('calibration', {
    id: c.id,
    toolId: c.ref('tool'),
    calibratedOn: c.key,
    dueOn: c.maybeText,
    result: c.key,
    certificate: c.text,
    note: c.text,
    actorName: c.text,
    recordedAt: c.time,
    withdrawnBy: c.maybeText,
  });
  await index('calibration', 'toolId');
};
