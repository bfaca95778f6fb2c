import { writeFileSync } from 'node:fs';
import { routeKey } from '@shared/core/api/route';
import { Scope } from '@server/core/auth/scope';
import { openDatabase, type DatabaseLocation } from '@server/core/db/database';
import { encodeOutput, requireScopeApplied } from '@server/core/http/parse';
import { translators } from '@server/core/translate';
import { progressFile, type ReadJob } from '@server/core/worker/job';
import { endpoints, modules } from '../modules';

/** One route's handler, on one snapshot. */
export async function performRead(job: ReadJob & { location: DatabaseLocation }, folder: string) {
  const { location, route, input, actor, orgIds, ownerId, now, language, settings } = job;
  const endpoint = endpoints.find((candidate) => routeKey(candidate.route) === route);
  if (endpoint?.kind !== 'read') throw new Error(`${route} is not a read`);
  // At once, because writing a workbook does not return to the event loop.
  const onProgress = (fraction: number) => writeFileSync(progressFile(folder), String(fraction));

  const database = openDatabase(location, console.error);
  try {
    return await database.snapshot(async (db) => {
      const scope = new Scope(orgIds, ownerId);
      const reading = { db, actor, scope, now, language, settings, t: translators[language], onProgress, modules };
      const result = await endpoint.handler(reading, input);
      requireScopeApplied(endpoint.route, reading);
      return encodeOutput(endpoint.route, result, reading);
    });
  } finally {
    await database.close();
  }
}
