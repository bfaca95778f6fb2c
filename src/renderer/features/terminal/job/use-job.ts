import { useParams } from 'react-router-dom';
import { minute } from '@shared/core/time';
import { useRead } from '../api/queries';
import { routes } from './routes';

/** States lapse and shifts end without anything being pushed. */
export const poll = 5 * minute;

/** The `:id` of the screen's address. */
export const useAddressId = () => Number(useParams().id);

export const useJob = (id: number) => useRead(routes.get, { id }, { poll });
