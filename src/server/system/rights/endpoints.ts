import type { Endpoint } from '@server/core/endpoint';
import { choiceTreeEndpoints } from './choice-trees';
import { memberEndpoints } from './members';
import { menuEndpoints } from './menus';
import { roleEndpoints } from './roles';

export const rightsEndpoints: Endpoint[] = [
  ...roleEndpoints,
  ...memberEndpoints,
  ...menuEndpoints,
  ...choiceTreeEndpoints,
];
