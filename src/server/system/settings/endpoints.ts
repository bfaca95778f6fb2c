import type { Endpoint } from '@server/core/http/endpoint';
import { dictionaryDataEndpoints } from './dictionary-data';
import { dictionaryTypeEndpoints } from './dictionary-types';

export const settingsEndpoints: Endpoint[] = [...dictionaryTypeEndpoints, ...dictionaryDataEndpoints];
