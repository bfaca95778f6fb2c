import { planning } from '@shared/production/planning';
import { schedule } from '@shared/production/schedule';
import { read, write } from '@server/core/endpoint';
import { accept } from './accept';
import { timesByHand } from './by-hand';
import { movePlan, pinPlan, splitPlan } from './edits';
import { preview, propose } from './preview';
import { undoChange } from './undo';

export const scheduleEndpoints = [
  read(schedule.propose, propose),
  read(schedule.preview, preview),
  read(planning.times, timesByHand),
  write(schedule.accept, accept),
  write(schedule.move, movePlan),
  write(schedule.split, splitPlan),
  write(schedule.pin, pinPlan),
  write(schedule.undo, undoChange),
];
