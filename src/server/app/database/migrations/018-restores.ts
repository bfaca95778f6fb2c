import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, run, table }) => {
  // From the time of founding, so that a factory and its older backups are given the same one.
  await run(`insert into meta (key, value)
    select 'factoryId', cast("createdAt" as text) from org where id = (select min(id) from org)`);
  // Whoever hears of a failed backup also hears that none is on another disk, or that the data is not local.
  await run(`update recipient set kinds = replace(kinds, 'backupFailed', 'backupFailed,noSecondBackup,dataNotLocal')`);

  await table('restore', {
    id: c.id,
    at: c.time,
    backupAt: c.time,
    actorName: c.key,
    bookingsListed: c.int,
    toReview: c.text,
    reviewedAt: c.maybeTime,
  });
  await table('lostBooking', {
    id: c.id,
    restoreId: c.partOf('restore'),
    source: c.key,
    sourceId: c.maybeInt,
    at: c.time,
    what: c.key,
    subject: c.text,
    quantity: c.maybeInt,
    fromName: c.text,
    toName: c.text,
    personName: c.text,
    actorName: c.text,
    details: c.text,
    fields: c.text,
    entered: c.int,
  });
};
