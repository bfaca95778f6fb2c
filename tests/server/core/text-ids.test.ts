import type { FastifyRequest } from 'fastify';
import { expect, test } from 'vitest';
import { pathFields, routeKey, travelsInQuery } from '@shared/core/api/route';
import { rowId } from '@shared/core/api/values';
import { roles } from '@shared/system/roles';
import { users } from '@shared/system/users';
import { describeApi } from '@server/core/http/openapi';
import { describeInput, rawInput } from '@server/core/http/parse';
import { endpoints } from '@server/app/modules';
import type { Operation } from '../../fixtures/description';
import { alternativesOf, type Schema } from '../../fixtures/narrowings';
import { startShop } from '../../support/shop';

type Path = (string | number)[];

/** Every value that a schema describes, with the way to it. */
const leavesOf = (schema: Schema, path: Path = []): { path: Path; schema: Schema }[] =>
  alternativesOf(schema).flatMap((one) => {
    const { properties, items, prefixItems, additionalProperties } = one;
    const parts: [string | number, Schema][] = [...Object.entries(properties ?? {}), ...(prefixItems?.entries() ?? [])];
    if (items) parts.push([0, items]);
    if (typeof additionalProperties === 'object' && path.length > 0) parts.push(['any', additionalProperties]);
    return parts.length > 0
      ? parts.flatMap(([step, part]) => leavesOf(part, [...path, step]))
      : [{ path, schema: one }];
  });

const placed = (path: Path, value: unknown) =>
  path.reduceRight((inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }), value);

/** By its range or by its name, so that an id under an unusual name is noticed. */
const isId = ({ path, schema }: { path: Path; schema: Schema }) =>
  schema.type === 'integer' &&
  ((schema.minimum === rowId.minValue && schema.maximum === rowId.maxValue) ||
    /(^id|Id)s?$/.test(String(path.findLast((step) => typeof step === 'string'))));

test('every id of every route may be sent as text, as the description says, and no other value is touched', async () => {
  const routes = endpoints.map(({ route }) => route);
  const { paths } = JSON.parse(JSON.stringify(describeApi(routes, '')));
  let nested = 0;

  for (const route of routes.filter(({ body }) => body !== 'multipart' && body !== 'form')) {
    const operation: Operation = paths[route.path.replace(/:(\w+)/g, '{$1}')][route.method.toLowerCase()];
    const described = leavesOf(operation.requestBody?.content['application/json'].schema ?? {});
    const leaves = leavesOf(describeInput(route) as Schema).filter(({ path }) => path.length > 0);
    for (const leaf of leaves.filter(({ schema }) => schema.type !== 'null')) {
      const { path } = leaf;
      const at = `${routeKey(route)} ${path.join('.')}`;
      const inAddress = travelsInQuery(route) || pathFields(route).includes(String(path[0]));
      if (inAddress && !isId(leaf)) continue;
      const request = { headers: {}, ...(inAddress ? { query: { [path[0]]: '8' } } : { body: placed(path, '8') }) };
      expect.soft(await rawInput(route, request as FastifyRequest), at).toEqual(placed(path, isId(leaf) ? 8 : '8'));
      if (inAddress || leaf.schema.type !== 'integer') continue;

      const asText = described.some((one) => String(one.path) === String(path) && one.schema.pattern === '^[0-9]+$');
      expect.soft(asText, at).toBe(isId(leaf));
      if (isId(leaf) && path.length > 2) nested += 1;
    }
  }
  expect(nested).toBeGreaterThan(10);
});

test('a role is given and taken away by ids that are text, and text that is no id is refused by name', async () => {
  const { admin, given } = await startShop();
  const { id, userName, orgId } = await given.user();
  const roleId = await given.role({});
  const held = async () => (await admin.call(users.get, { id })).roleIds;
  const form = { userId: `${id}`, userName, nickName: userName, deptId: `${orgId}`, roleIds: [`${roleId}`] };

  expect(await admin.attempt(users.edit, form)).toMatchObject({ code: 200 });
  expect(await held()).toEqual([roleId]);
  for (const bad of ['', '8a', '1.5', '-1', '0', '9'.repeat(30)])
    expect((await admin.attempt(roles.removeMember, { roleId: bad, userId: id })).fields).toHaveProperty('roleId');
  expect(await admin.attempt(roles.removeMember, { roleId: `${roleId}`, userId: `${id}` })).toMatchObject({
    code: 200,
  });
  expect(await held()).toEqual([]);
});
