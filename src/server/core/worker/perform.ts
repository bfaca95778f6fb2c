import { routeKey } from '@shared/api/route';
import { Scope } from '../auth/scope';
import { openDatabase } from '../db/database';
import type { Endpoint } from '../http/endpoint';
import { encodeOutput, requireScopeApplied } from '../http/parse';
import { toRefusal } from '../http/to-refusal';
import { translators } from '../translate';
import { putFile, takeFile } from './job';

/** The worker process's whole life: one route's handler, on one snapshot. */
export async function performJob(folder: string, endpoints: readonly Endpoint[]) {
  const { location, route, input, actor, orgIds, ownerId, now, language, settings } = await takeFile(folder, 'job');
  const database = openDatabase(location, console.error);
  try {
    const endpoint = endpoints.find((candidate) => routeKey(candidate.route) === route);
    if (endpoint?.kind !== 'read') throw new Error(`${route} is not a read`);

    const output = await database.snapshot(async (db) => {
      const reading = {
        db,
        actor,
        scope: new Scope(orgIds, ownerId),
        now,
        language,
        settings,
        t: translators[language],
      };
      const result = await endpoint.handler(reading, input);
      requireScopeApplied(endpoint.route, reading);
      return encodeOutput(endpoint.route, result, reading);
    });
    await putFile(folder, 'answer', { output });
  } catch (error) {
    const { key, params, details } = toRefusal(error);
    await putFile(folder, 'answer', { refusal: { key, params, details }, stack: (error as Error).stack });
  } finally {
    await database.close();
  }
}
