// What production adds to a person's page.
import { Jobs } from './Jobs';
import { OutputFigures, RecentOutput } from './Output';

export const PersonFigures = ({ id }: { id: number }) => <OutputFigures of={{ operatorId: id }} />;

export const PersonSections = ({ id }: { id: number }) => (
  <>
    <Jobs of={{ operatorId: id }} />
    <RecentOutput of={{ operatorId: id }} />
  </>
);
