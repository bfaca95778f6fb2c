import { MachineCost } from './cost/MonthlyCost';
import { MachineToolsDue } from './due/DuePage';

export const MachineSections = ({ id }: { id: number }) => (
  <>
    <MachineToolsDue id={id} />
    <MachineCost id={id} />
  </>
);
