import { boardEndpoints } from '@server/boards/endpoints';
import type { Endpoint } from '@server/core/endpoint';
import { progressEndpoint } from '@server/core/worker/progress';
import { cribEndpoints } from '@server/crib/endpoints';
import { cabinetLinkEndpoints } from '@server/cabinet-link/endpoints';
import { productionEndpoints } from '@server/production/endpoints';
import { systemEndpoints } from '@server/system/endpoints';
import { editorsOf } from '@server/system/columns/endpoints';

const features = [
  ...systemEndpoints,
  ...cribEndpoints,
  ...cabinetLinkEndpoints,
  ...productionEndpoints,
  ...boardEndpoints,
];

export const endpoints: readonly Endpoint[] = [...features, ...editorsOf(features), progressEndpoint];
