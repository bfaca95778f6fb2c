// The disposable process that does one long read, or reads one uploaded file. Its argument is the job's folder.
import { constants, getPriority, setPriority } from 'node:os';
import { capMemory, performJob } from '../worker/perform';

// On a PC with two cores, the people who are taking tools come first.
setPriority(Math.max(constants.priority.PRIORITY_BELOW_NORMAL, getPriority()));
await performJob(process.argv.at(-1) ?? '', capMemory);
process.exit(0);
