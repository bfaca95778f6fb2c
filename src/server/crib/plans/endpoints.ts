import { loading } from '@shared/crib/loading';
import { write } from '@server/core/http/endpoint';
import { loadSlot } from './load';

export const planEndpoints = [write(loading.load, loadSlot)];
