import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { tools } from '@shared/crib/tools';
import { files } from '@shared/core/files';
import { session } from '@shared/system/session';
import { endpoints } from '@server/app/modules';
import { startShop } from '../../support/shop';

test('a load balancer may ask for the health with HEAD', async () => {
  const { send } = await startShop();
  const response = await send(`/api${session.health.path}`, { method: 'HEAD' });
  expect([response.status, await response.text()]).toEqual([200, '']);
});

test('a malformed request gets HTTP 200, code 400 and its cause', async () => {
  const shop = await startShop();
  const post = async (body, type = 'application/json') => {
    const headers = { authorization: `Bearer ${shop.admin.token}`, 'content-type': type, 'accept-language': 'en' };
    const response = await shop.send(`/api${tools.take.path}`, { method: 'POST', headers, body });
    expect(response.status).toBe(200);
    return response.json();
  };

  expect(await post('{"slotId": 1,')).toMatchObject({ code: 400, msg: 'The request body is not valid JSON.' });
  expect(await post('[1]')).toMatchObject({ code: 400, error: 'common.error.notAnObject' });
  expect(await post('<take/>', 'application/xml')).toMatchObject({ code: 400, error: 'common.error.mediaType' });
  expect(await post(`"${'x'.repeat(1_100_000)}"`)).toMatchObject({ code: 400, error: 'common.error.bodyTooLarge' });
  expect(await post('')).toMatchObject({ code: 400, msg: 'Quantity cannot be empty; Slot cannot be empty' });
  expect(await post('{"slotId": 3000000000, "quantity": "2"}')).toMatchObject({
    fields: { slotId: 'Slot must be at most 2147483647', quantity: 'Quantity must be a number' },
  });
  expect(await shop.admin.attempt(brands.add, { name: 'a\0b', contact: '1', sort: 0 })).toMatchObject({
    fields: { name: expect.stringContaining('cannot be stored') },
  });
  expect(await (await shop.send('/api/nothing', {})).json()).toMatchObject({
    code: 404,
    error: 'common.error.noSuchRoute',
  });
  expect(await (await shop.send('/api/cutter-tool/brand/%E0', {})).json()).toMatchObject({ code: 400 });
});

test('a refusal is in the language of the request, simplified Chinese by default', async () => {
  const shop = await startShop();
  const said = async (language) =>
    (await shop.admin.attempt(brands.add, { contact: '1', sort: 0 }, { 'accept-language': language })).msg;

  expect([await said('en-US,en;q=0.9'), await said('zh-Hant-HK'), await said('de')]).toEqual([
    'Brand name cannot be empty',
    '品牌名稱不可空白',
    '品牌名称不能为空',
  ]);
});

test('the operation log has each write, refused or not, and no read', async () => {
  const shop = await startShop();
  const nobody = await shop.given.user();
  const form = { name: 'Logged', contact: '555', sort: 0, password: 'hunter2' };

  await shop.admin.call(brands.add, form);
  await shop.admin.attempt(brands.add, form);
  await nobody.attempt(brands.add, form);
  await shop.admin.call(brands.list, {});

  const log = await shop.db.selectFrom('operationLog').selectAll().orderBy('id').execute();
  expect(log).toMatchObject([
    {
      area: 'brand',
      kind: 'add',
      ok: 1,
      userName: shop.admin.userName,
      input: '{"name":"Logged","contact":"555","sort":0}',
    },
    { ok: 0, refusal: expect.stringContaining('common.error.taken') },
    { ok: 0, userName: nobody.userName, refusal: expect.stringContaining('common.error.forbidden') },
  ]);
});

test('the OpenAPI description is open, and has every route with its permission', async () => {
  const shop = await startShop();

  const { paths } = await (await shop.send('/api/openapi.json', {})).json();

  for (const { route } of endpoints) {
    expect(paths[route.path.replace(/:(\w+)/g, '{$1}')][route.method.toLowerCase()]['x-permission']).toEqual(
      route.permission,
    );
  }
  const take = paths[tools.take.path].post;
  expect(take.requestBody.content['application/json'].schema.required).toEqual(['quantity', 'slotId']);
  expect(take.responses[200].content['application/json'].schema.properties.data.properties.tools.type).toBe('array');
  expect(await shop.anonymous.call(session.health, {})).toMatchObject({
    product: 'toolcrib',
    idempotency: true,
    demo: false,
  });
});

test('a picture is judged by its content, and comes back byte for byte', async () => {
  const shop = await startShop();
  const png = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
  const upload = (bytes, name) => shop.admin.attempt(files.uploadImage, { file: new File([bytes], name) });

  const served = await shop.send((await upload(png, 'named.html')).data.url, {});

  expect(served.headers.get('content-type')).toBe('image/png');
  expect(Buffer.from(await served.arrayBuffer())).toEqual(png);
  expect(await upload('<html><script>1</script>', 'page.png')).toMatchObject({ error: 'kit.error.notAnImage' });
  expect(await upload(Buffer.concat([png, Buffer.alloc(5 * 2 ** 20)]), 'big.png')).toMatchObject({
    msg: 'The file cannot be larger than 5M.',
  });
});
