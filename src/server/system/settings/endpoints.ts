import type { Endpoint } from '@server/core/endpoint';
import { numberRuleEndpoints } from '../numbering/rule-endpoints';
import { numberSegmentEndpoints } from '../numbering/segment-endpoints';
import { dictionaryDataEndpoints } from './dictionary-data';
import { dictionaryTypeEndpoints } from './dictionary-types';
import { parameterEndpoints } from './parameters';

export const settingsEndpoints: Endpoint[] = [
  ...dictionaryTypeEndpoints,
  ...dictionaryDataEndpoints,
  ...parameterEndpoints,
  ...numberRuleEndpoints,
  ...numberSegmentEndpoints,
];
