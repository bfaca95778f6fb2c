import { choices, type ValueOf } from '../core/api/choices';

export const countStatuses = choices('count.status', {
  counting: 'blue',
  submitted: 'gold',
  finished: 'green',
  cancelled: 'default',
});
export type CountStatus = ValueOf<typeof countStatuses>;

/** Nobody asks for `settle`: it follows when no difference is left to decide. */
export type CountAction = 'enter' | 'submit' | 'settle' | 'cancel';

/** A missing cell is a refusal. */
export const countFlow: Record<CountStatus, Partial<Record<CountAction, CountStatus>>> = {
  counting: { enter: 'counting', submit: 'submitted', cancel: 'cancelled' },
  submitted: { settle: 'finished', cancel: 'cancelled' },
  finished: {},
  cancelled: {},
};

export const countedPlaces = choices('count.place', { cabinet: 'blue', storeroom: 'green' });

export const lineResults = choices('count.result', {
  blank: 'default',
  matches: 'green',
  shortage: 'red',
  surplus: 'orange',
});
export type LineResult = ValueOf<typeof lineResults>;
