import { counts } from '@shared/crib/counts';
import { read, write, type Endpoint } from '@server/core/endpoint';
import { addCountLine, enterCount, nameMissing } from './enter';
import { countList, lineList } from './lists';
import { startCount } from './counts';
import { cancelCount, submitCount } from './submit';

export const countEndpoints: Endpoint[] = [
  ...countList.endpoints(counts.export),
  ...lineList.endpoints(counts.exportLines),
  read(counts.get, (reading, { id }) => countList.one(reading, id)),
  read(counts.sheet, async (reading, { id }) =>
    lineList.all(reading, { countId: (await countList.one(reading, id)).id }),
  ),
  write(counts.start, async (work, input) => countList.one(work, (await startCount(work, input)).id)),
  write(counts.enter, async (work, input) => lineList.one(work, (await enterCount(work, input)).id)),
  write(counts.nameMissing, async (work, input) => lineList.one(work, (await nameMissing(work, input)).id)),
  write(counts.addLine, async (work, input) => lineList.one(work, (await addCountLine(work, input)).id)),
  write(counts.submit, async (work, input) => countList.one(work, (await submitCount(work, input)).id)),
  write(counts.cancel, async (work, input) => countList.one(work, (await cancelCount(work, input)).id)),
];
