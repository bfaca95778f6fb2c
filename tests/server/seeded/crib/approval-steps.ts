// Losses and stock counts, and the decisions on them. Other steps come in between, so stock moves under an open count.
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { losses } from '@shared/crib/losses';
import { isStock, toolFlow, type ToolStatus } from '@shared/stock/tool-flow';
import { awaitingAudit } from './return-steps';
import { rowOf, type State } from './state';
import { call, returnReasons, type Generator, type Generators, type Scene } from './step';

const losable = Object.keys(toolFlow).filter((status) => toolFlow[status as ToolStatus].lose) as ToolStatus[];

/** One offer for each status that has nothing declared yet, since only its approval is the transition. */
const declare: Generator = (scene) =>
  losable.flatMap((status) => {
    const tools = scene.someTools([status], undefined, 2);
    if (!tools || scene.tools.some((tool) => tool.frozen && tool.status === status)) return [];
    const by = status === 'inUse' ? scene.personOf(tools[0].holderId) : scene.keeper;
    return call(by, losses.declare, { ...scene.pileOf(tools), note: 'Not there' }, { cell: [status, 'lose', 'lost'] });
  });

const loseReturn: Generator = (scene) => {
  const entry = scene.random.pick(awaitingAudit(scene));
  if (!entry) return;
  const input = { key: entry.key, quantity: scene.random.between(1, entry.quantity), note: 'Never came back' };
  return call(scene.keeper, approvals.lose, input, { outcome: 'done' });
};

export const undecided = ({ requests }: State) => requests.filter(({ status }) => status === 'unapproved');
export const keyOf = ({ id }: { id: number }) => `request-${id}`;

const approve =
  (kind: 'loss' | 'shortage' | 'surplus'): Generator =>
  (scene) => {
    const request = scene.random.pick(undecided(scene).filter((one) => one.kind === kind));
    if (!request) return;
    const { productId, place, placeId } = request;
    const frozen = scene.tools.find(
      (tool) => tool.frozen && tool.productId === productId && tool.place === place && tool.placeId === placeId,
    );
    const input = { keys: [keyOf(request)], storeroomId: scene.random.maybe(scene.storeroom()) };
    const cell =
      kind === 'surplus'
        ? (['none', 'surplus', 'unused'] as const)
        : frozen && ([frozen.status, 'lose', 'lost'] as const);
    return call(scene.auditor, approvals.approve, input, { cell, outcome: 'done' });
  };

const approveSeveral: Generator = (scene) => {
  const keys = scene.random.some(undecided(scene), 4).map(keyOf);
  if (keys.length < 2) return;
  return call(scene.auditor, approvals.approve, { keys }, { outcome: 'done' });
};

const reject: Generator = (scene) => {
  const chosen = scene.random.some(undecided(scene), 2);
  if (chosen.length === 0) return;
  // A loss cannot be rejected once a surplus in its place may have been the same tools.
  const mayBeFound = chosen.some(
    ({ kind, place, placeId }) =>
      kind === 'loss' &&
      scene.requests.some((other) => other.kind === 'surplus' && other.place === place && other.placeId === placeId),
  );
  const input = { keys: chosen.map(keyOf), note: 'Look again' };
  return call(scene.auditor, approvals.reject, input, { outcome: mayBeFound ? undefined : 'done' });
};

const found: Generator = (scene) => {
  const tools = scene.someTools(['lost']);
  if (!tools) return;
  const input = { code: tools[0].code, storeroomId: scene.storeroom(), reason: scene.random.pick(returnReasons) };
  return call(scene.keeper, losses.found, input, { cell: ['lost', 'found', 'unconfirmed'], pieces: 1 });
};

export const openCounts = (state: State) => state.counts.filter(({ closedAt }) => closedAt === null);
const beingCounted = (state: State) => state.counts.filter(({ status }) => status === 'counting');
const openLines = (state: State) =>
  state.countLines.filter(({ countId }) => rowOf(state.counts, countId).status === 'counting');

const startCount =
  (field: 'cabinetId' | 'storeroomId'): Generator =>
  (scene) => {
    const id = scene.random.pick(field === 'cabinetId' ? scene.cabinetIds : scene.storeroomIds);
    const open = openCounts(scene);
    if (open.length > 1) return;
    const outcome = open.some((count) => count[field] === id) ? 'refused' : 'done';
    return call(scene.keeper, counts.start, { [field]: id }, { outcome });
  };

const enter =
  (countedOf: (book: number, scene: Scene) => number | 'matches' | null): Generator =>
  (scene) => {
    const line = scene.random.pick(openLines(scene));
    if (!line) return;
    const there = scene.tools.filter(({ place, placeId }) => place === line.place && placeId === line.placeId);
    const book = there.filter((tool) => tool.productId === line.productId && isStock(tool.status) && !tool.frozen);
    const counted = countedOf(book.length, scene);
    if (typeof counted === 'number' && counted < 0) return;
    return call(scene.keeper, counts.enter, { id: line.id, counted }, { outcome: 'done' });
  };

const nameMissing: Generator = (scene) => {
  const line = openLines(scene).find(({ bookCodes, missingCodes }) => bookCodes !== '[]' && missingCodes === '[]');
  if (!line) return;
  const codes = (JSON.parse(line.bookCodes) as string[]).slice(line.counted ?? 0);
  return call(scene.keeper, counts.nameMissing, { id: line.id, codes }, { outcome: 'done' });
};

/** Some are left, so the missing ones have to be named. */
const markedShortage: Generator = (scene) =>
  enter((book) => (book > 1 ? book - 1 : -1))({
    ...scene,
    countLines: scene.countLines.filter((line) =>
      scene.products.some(({ id, marked }) => id === line.productId && marked),
    ),
  });

const addLine: Generator = (scene) => {
  const { random } = scene;
  const count = random.pick(beingCounted(scene));
  if (!count) return;
  const slot = random.pick(
    scene.slots.filter(({ cabinetId, side }) => cabinetId === count.cabinetId && side === 'take'),
  );
  const productId = random.pick(scene.products)?.id ?? 0;
  return call(scene.keeper, counts.addLine, { id: count.id, productId, position: slot?.position, counted: 1 });
};

const submit: Generator = (scene) => {
  const line = scene.random.pick(openLines(scene).filter(({ counted }) => counted !== null));
  return line && call(scene.keeper, counts.submit, { id: line.countId });
};

const cancel: Generator = (scene) => {
  const count = scene.random.pick(openCounts(scene));
  return count && call(scene.keeper, counts.cancel, { id: count.id }, { outcome: 'done' });
};

export const approvalSteps: Generators = {
  'declare lost': [2, declare],
  'declare a return lost': [0.3, loseReturn],
  'approve a loss': [3, approve('loss')],
  'approve a shortage': [2, approve('shortage')],
  'approve a surplus': [2, approve('surplus')],
  'approve several': [0.5, approveSeveral],
  reject: [1, reject],
  found: [1, found],
  'count a cabinet': [1, startCount('cabinetId')],
  'count a storeroom': [0.7, startCount('storeroomId')],
  'count a shortage': [2, enter((book, { random }) => book - random.between(1, 2))],
  'count a shortage of marked pieces': [0.5, markedShortage],
  'count a surplus': [2, enter((book, { random }) => book + random.between(1, 4))],
  'count what matches': [0.5, enter(() => 'matches')],
  'leave a line blank': [0.3, enter(() => null)],
  'name missing pieces': [5, nameMissing],
  'add a line to a count': [0.5, addLine],
  'submit a count': [2, submit],
  'cancel a count': [0.4, cancel],
};
