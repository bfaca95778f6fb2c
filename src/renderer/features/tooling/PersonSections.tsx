import { PersonCost } from './cost/MonthlyCost';
import { PersonLimits } from './limits/LimitLogPage';

export const PersonSections = ({ id }: { id: number }) => (
  <>
    <PersonCost id={id} />
    <PersonLimits id={id} />
  </>
);
