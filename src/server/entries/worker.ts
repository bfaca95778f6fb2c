// The disposable process that does one long read. Its argument is the job's folder.
import { performJob } from '../core/worker/perform';
import { endpoints } from '../endpoints';

await performJob(process.argv.at(-1) ?? '', endpoints);
process.exit(0);
