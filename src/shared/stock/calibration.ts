import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { date } from '../core/api/values';

/** The most urgent first. */
export const calibrationStates = choices('gauge.state', {
  failed: 'red',
  overdue: 'red',
  undated: 'orange',
  dueSoon: 'gold',
  valid: 'green',
});
export type CalibrationState = ValueOf<typeof calibrationStates>;

/** A gauge in one of these states is not lent. */
export const barredStates = ['failed', 'overdue'] as const satisfies CalibrationState[];

/** What a row that may stand for a gauge says of it. */
export const calibrationFields = {
  calibration: calibrationStates.schema.nullish(),
  calibrationDueOn: date.nullish(),
};

export const calibrationResults = choices('gauge.result', { passed: 'green', failed: 'red' });
export type CalibrationResult = z.output<typeof calibrationResults.schema>;
