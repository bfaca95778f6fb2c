import { expect, test } from 'vitest';
import { routeKey } from '@shared/core/api/route';
import { endpoints } from '@server/app/modules';

// Other programs call these by their literal paths. The other tests go through the contracts, and would follow a rename.
const promised = `
  POST /auth/login, POST /auth/refresh, DELETE /auth/logout, GET /auth/refresh/qr-code, GET /code, GET /health,
  GET /system/user/getInfo, GET /system/menu/getRouters, GET /system/dict/type/getAll, POST /file/upload,
  GET /system/dict/data/list, GET /system/dict/data/{}, GET /system/dict/data/type/{},
  POST /system/dict/data, PUT /system/dict/data, DELETE /system/dict/data/{},
  POST /system/sysTable/getByName, GET /produce/prdTableConf/dynamic-table/{}/{},
  POST /produce/prdTableConf/dynamic-table/{}, PUT /produce/prdTableConf/dynamic-table/{},
  GET /system/syscode/list, GET /system/syscode/getCode/{}, POST /system/syscode/addCode,
  PUT /system/syscode/updateCode, DELETE /system/syscode/delCode/{},
  GET /system/syscodedetl/list, GET /system/syscodedetl/getCodeDetl/{}, POST /system/syscodedetl/addCodeDetl,
  PUT /system/syscodedetl/updateCodeDetl, DELETE /system/syscodedetl/delCodeDetl/{}, GET /system/syscodedetl/autoDh/{}/{},
  GET /system/config/list, GET /system/config/{}, GET /system/config/configKey/{}, POST /system/config,
  PUT /system/config, DELETE /system/config/{}, DELETE /system/config/clearCache,
  GET /produce/quality/pending, GET /produce/stock/pending,
  GET /produce/workOrder/wait, GET /produce/prdOrder/list, GET /produce/prdOrder/getByStatus,
  PUT /produce/prdOrder/finish, DELETE /produce/prdOrder/delete/{},
  GET /cutter-tool/cabinet/list, GET /cutter-tool/take-tool-grid/list, POST /cutter-tool/tool/take,
  POST /cutter-tool/tool/return, GET /cutter-tool/movement/list, POST /cutter-tool/movement/export,
  GET /cutter-tool/stock/verify, GET /cutter-tool/product/list, POST /cutter-tool/product/export,
  POST /cutter-tool/product/import, POST /cutter-tool/take-tool-grid/import/{}, POST /cutter-tool/take-tool-grid/export-template,
  POST /system/user/importData, POST /system/user/importTemplate`;

test('the routes that other programs rely on are served at their promised paths', () => {
  const served = endpoints.map(({ route }) => routeKey(route).replace(/:\w+/g, '{}'));

  expect(
    promised
      .trim()
      .split(/,\s+/)
      .filter((route) => !served.includes(route)),
  ).toEqual([]);
});
