// What people do on the floor, and how late, wrongly or not at all they book it.
import { expect } from 'vitest';
import { merging } from '@shared/catalogue/merging';
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { loading } from '@shared/stock/loading';
import { movements } from '@shared/crib/movements';
import { stores } from '@shared/stock/stores';
import { tools } from '@shared/crib/tools';
import type { Run } from '../../seeded-run';
import { wallTime } from '../calendar';
import { slotSize, type Booking, type Drawer, type Floor, type Workshop } from './floor';

const roomIn = ({ place, pieces }: Drawer) => (place === 'slot' ? slotSize : 12) - pieces.length;
const pileIn = ({ productId, place, placeId }: Drawer, quantity: number) => [
  { productId, status: 'unused', place, placeId, quantity },
];

const downstream = ({ place, placeId }: Drawer) => (place === 'slot' ? 1000 : 0) + placeId;

interface OpenCount {
  id: number;
  workshop: Workshop;
  drawers: Drawer[];
  /** When each drawer was looked into, and what lay there. */
  seen: Map<Drawer, { at: number; pieces: string[] }>;
  submitted: boolean;
}

export function peopleOn(floor: Floor, { random, note }: Run) {
  const { shop, drawers, paper, mistakes, manager, clientOf } = floor;
  const { clock } = shop;
  const open: OpenCount[] = [];

  /** The answer, unless it is a refusal. Nothing may fail, or be forbidden. */
  async function send({ by, route, input }: Omit<Booking, 'drawers'>) {
    const answer = await (await clientOf(by)).attempt(route, input);
    note(
      `${wallTime(clock.now)} ${route.path} ${JSON.stringify(input)} → ${answer.code === 200 ? 'done' : answer.msg}`,
    );
    expect([200, 400], answer.msg).toContain(answer.code);
    return answer;
  }
  async function must(by: number, route, input: object) {
    const answer = await send({ by, route, input });
    expect(answer.code, answer.msg).toBe(200);
    return answer.data;
  }

  /** Something has really happened. It goes on paper if nobody is there to book it, or if the books refuse it. */
  async function happened(booking: Booking) {
    const input = { ...booking.input, occurredAt: wallTime(clock.now) };
    if (random.chance(0.6) && (await send(booking)).code === 200) return;
    note(`on paper: ${booking.route.path} ${JSON.stringify(input)}`);
    paper.push({ ...booking, input });
  }

  function takeFrom(drawer: Drawer, pieces: string[], userId: number): Booking {
    const { workshop, place, placeId, productId, marked } = drawer;
    const input = { userId, quantity: pieces.length, codes: marked ? pieces : undefined };
    const [route, from] =
      place === 'slot' ? [tools.take, { slotId: placeId }] : [tools.issue, { storeroomId: placeId, productId }];
    return { by: workshop.attendant, route, input: { ...input, ...from }, drawers: [drawer] };
  }

  function deliveryTo(drawer: Drawer, quantity: number): Booking {
    const { workshop, place, placeId, productId } = drawer;
    const [route, input] =
      place === 'slot'
        ? [loading.load, { slotId: placeId, quantity }]
        : [stores.receive, { storeroomId: placeId, lines: [{ productId, quantity }] }];
    return { by: workshop.attendant, route, input, drawers: [drawer] };
  }

  const pickDrawer = (suits: (drawer: Drawer) => boolean) => random.pick(drawers.filter(suits));
  const hasSome = ({ pieces }: Drawer) => pieces.length > 0;
  const remove = (drawer: Drawer, most: number) =>
    random.some(drawer.pieces, most).flatMap((piece) => drawer.pieces.splice(drawer.pieces.indexOf(piece), 1));

  async function take() {
    const drawer = pickDrawer(hasSome);
    const userId = random.pick(drawer?.workshop.workers ?? []);
    if (!drawer || !userId) return;
    const pieces = remove(drawer, 3);
    floor.taken.set(userId, (floor.taken.get(userId) ?? 0) + pieces.length);
    await happened(takeFrom(drawer, pieces, userId));
  }

  async function deliver() {
    const drawer = pickDrawer((one) => roomIn(one) > 0);
    if (!drawer) return;
    const quantity = random.between(1, roomIn(drawer));
    if (!drawer.marked) {
      drawer.pieces.push(...Array<string>(quantity).fill(''));
      return happened(deliveryTo(drawer, quantity));
    }
    // A marked piece needs its label before it can go in.
    const { data } = await send(deliveryTo(drawer, quantity));
    drawer.pieces.push(...(data?.tools ?? []).map(({ code }) => code));
  }

  /** Within a workshop or between the two. */
  async function carry() {
    const from = pickDrawer((one) => hasSome(one) && !one.marked);
    const to = pickDrawer((one) => one !== from && one.productId === from?.productId && roomIn(one) > 0);
    if (!from || !to) return;
    const quantity = random.between(1, Math.min(from.pieces.length, roomIn(to)));
    const [route, input] =
      from.place === 'storeroom' && to.place === 'slot'
        ? [loading.load, { slotId: to.placeId, storeroomId: from.placeId, quantity }]
        : [stores.transfer, { piles: pileIn(from, quantity), [`${to.place}Id`]: to.placeId }];
    const booking = { by: manager, route, input, drawers: [from, to] };
    // Paper goes one way only. Slips for the same pieces there and back could each wait for the other.
    if (downstream(from) < downstream(to)) await happened(booking);
    else if ((await send(booking)).code !== 200) return;
    to.pieces.push(...from.pieces.splice(0, quantity));
  }

  function onlyACountCanFind(drawer: Drawer, pieces: number) {
    floor.missing.pieces += pieces;
    drawer.unaccountedAt = clock.now;
  }

  async function steal() {
    const drawer = pickDrawer((one) => hasSome(one) && !one.marked);
    if (!drawer) return;
    onlyACountCanFind(drawer, remove(drawer, 2).length);
    note(`${wallTime(clock.now)} pieces vanish from ${drawer.name}, which now has ${drawer.pieces.length}`);
  }

  async function bookWrongly() {
    const drawer = pickDrawer((one) => hasSome(one) && !one.marked);
    if (!drawer) return;
    const arrived = random.chance(0.4) ? random.between(1, 3) : 0;
    const userId = random.pick(drawer.workshop.workers) ?? 0;
    const booking = arrived ? deliveryTo(drawer, arrived) : takeFrom(drawer, random.some(drawer.pieces, 2), userId);
    if ((await send(booking)).code !== 200) return;
    const [latest] = (await (await clientOf(manager)).call(movements.list, { pageSize: 1 })).rows;
    note(`that was a mistake, movement ${latest.id}`);
    mistakes.push({ id: latest.id, drawer, arrived });
  }

  async function enterSlip(slip = random.pick(paper)) {
    if (!slip) return false;
    const { code, error } = await send(slip);
    slip.foundNoRoom = error === 'slot.error.noRoom';
    if (code !== 200) return false;
    paper.splice(paper.indexOf(slip), 1);
    return true;
  }

  async function voidMistake(mistake = random.pick(mistakes)) {
    if (!mistake) return false;
    const { code, error } = await send({
      by: manager,
      route: movements.void,
      input: { id: mistake.id, note: 'Wrong' },
    });
    // Pieces that never came have been handed out by the books, so others are missing in their place.
    const isTooLate = mistake.arrived > 0 && error === 'movement.error.notLatest';
    if (isTooLate) onlyACountCanFind(mistake.drawer, mistake.arrived);
    if (code === 200 || isTooLate) mistakes.splice(mistakes.indexOf(mistake), 1);
    return code === 200 || isTooLate;
  }

  async function startCount(drawer = random.pick(drawers)) {
    if (!drawer || open.some((count) => count.drawers.includes(drawer))) return undefined;
    const { workshop, place } = drawer;
    const field = place === 'slot' ? 'cabinetId' : 'storeroomId';
    const { id } = await must(workshop.attendant, counts.start, { [field]: workshop[field] });
    const own = drawers.filter((one) => one.workshop === workshop && one.place === place);
    open.push({ id, workshop, drawers: own, seen: new Map(), submitted: false });
    return open.at(-1);
  }

  const sheetOf = async ({ id, workshop }: OpenCount) =>
    (await clientOf(workshop.attendant)).call(counts.sheet, { id });
  const beingCounted = () => open.filter(({ submitted }) => !submitted);

  async function countDrawer(count = random.pick(beingCounted()), drawer = random.pick(count?.drawers ?? [])) {
    if (!count || !drawer) return;
    const { productId, pieces, workshop } = drawer;
    const line = (await sheetOf(count)).find((one) => one.productId === productId);
    if (line) await must(workshop.attendant, counts.enter, { id: line.id, counted: pieces.length });
    else if (hasSome(drawer))
      await must(workshop.attendant, counts.addLine, { id: count.id, productId, counted: pieces.length });
    else return;
    count.seen.set(drawer, { at: clock.now, pieces: [...pieces] });
  }

  async function submitCount(count = random.pick(beingCounted().filter(({ seen }) => seen.size > 0))) {
    if (!count) return;
    const { attendant } = count.workshop;
    for (const { id, productId, bookCodes, missingCodes, difference } of await sheetOf(count)) {
      if (bookCodes.length === 0 || missingCodes.length > 0) continue;
      const { pieces = [] } = [...count.seen].find(([drawer]) => drawer.productId === productId)?.[1] ?? {};
      const unseenFirst = bookCodes.toSorted((a, b) => Number(pieces.includes(a)) - Number(pieces.includes(b)));
      await send({
        by: attendant,
        route: counts.nameMissing,
        input: { id, codes: unseenFirst.slice(0, -(difference ?? 0)) },
      });
    }
    count.submitted = (await send({ by: attendant, route: counts.submit, input: { id: count.id } })).code === 200;
  }

  async function decideCount(
    count = random.pick(open.filter(({ submitted }) => submitted)),
    agrees = random.chance(0.85),
  ) {
    if (!count) return;
    const { supervisor } = count.workshop;
    const client = await clientOf(supervisor);
    const { code, status } = await client.call(counts.get, { id: count.id });
    const keys = (await client.call(approvals.list, { open: true, countCode: code })).rows.map(({ key }) => key);
    const route = agrees ? approvals.approve : approvals.reject;
    if (keys.length > 0) await send({ by: supervisor, route, input: { keys, note: 'Seen' } });
    // A slip that was entered at the same moment may have changed what there is to decide.
    if (status !== 'finished' && (await client.call(counts.get, { id: count.id })).status !== 'finished') return;
    open.splice(open.indexOf(count), 1);
    for (const [drawer, { at }] of agrees ? count.seen : [])
      if ((drawer.unaccountedAt ?? Infinity) < at) delete drawer.unaccountedAt;
  }

  async function cancelCount(count = random.pick(beingCounted())) {
    if (!count) return;
    await must(count.workshop.attendant, counts.cancel, { id: count.id });
    open.splice(open.indexOf(count), 1);
  }

  async function decideEveryCount() {
    for (const count of open.slice()) {
      if (count.seen.size === 0) await cancelCount(count);
      else {
        if (!count.submitted) await submitCount(count);
        await decideCount(count, true);
      }
    }
    expect(open, 'counts that could not be decided').toEqual([]);
  }

  async function countNow(drawer: Drawer) {
    clock.advance(2000);
    const count = await startCount(drawer);
    await countDrawer(count, drawer);
    await decideEveryCount();
  }

  /** The slips that are still out go on naming the merged product. */
  async function mergeTwins() {
    const { fromId, intoId } = floor.twins;
    if ((await send({ by: manager, route: merging.merge, input: floor.twins })).code !== 200) {
      await decideEveryCount();
      clock.advance(2000);
      await must(manager, merging.merge, floor.twins);
    }
    for (const drawer of drawers) if (drawer.productId === fromId) drawer.productId = intoId;
  }

  /** Enters all paper and voids all mistakes. A drawer is counted again only if nothing else can put it right. */
  async function catchUp() {
    await decideEveryCount();
    for (const recounted = new Set<Drawer>(); paper.length + mistakes.length > 0;) {
      clock.advance(2000);
      const done: boolean[] = [];
      for (const mistake of mistakes.toReversed()) done.push(await voidMistake(mistake));
      for (const slip of paper.slice()) done.push(await enterSlip(slip));
      if (done.includes(true)) continue;
      // A true slip can wait only for a booking that never happened, or for a slot that is too full by the books.
      const full = paper.filter(({ foundNoRoom }) => foundNoRoom).flatMap((slip) => slip.drawers.slice(-1));
      const stuck = [...full, ...mistakes.map(({ drawer }) => drawer), ...drawers.filter((one) => one.unaccountedAt)];
      const drawer = stuck.find((one) => !recounted.has(one));
      expect(drawer, `${paper.length} true slips and ${mistakes.length} voids are refused`).toBeDefined();
      recounted.add(drawer);
      await countNow(drawer);
    }
    for (const drawer of drawers) if (drawer.unaccountedAt) await countNow(drawer);
  }

  return {
    /** Each with its weight. */
    onTheFloor: [
      [10, take],
      [5, deliver],
      [4, carry],
      [0.5, steal],
      [2, bookWrongly],
      [1.5, startCount],
      [0.2, cancelCount],
    ],
    /** Two of these can be done at the same moment, one of each list. */
    withPaper: [
      [6, enterSlip],
      [1.5, voidMistake],
    ],
    withCounts: [
      [7, countDrawer],
      [2, submitCount],
      [2, decideCount],
    ],
    take,
    mergeTwins,
    catchUp,
  } as const;
}
