// The sizes that a specification's text states. What it could mean in two ways is left empty.
import { sizeFields, sizeKeys, type Sizes } from './sizes';

type Found = Partial<Sizes>;

const number = String.raw`(\d+(?:\.\d+)?)`;
/** Not within a word or another number: the R of ER32 is no radius. */
const start = '(?:^|[^A-Z0-9.])';

const compiled = new Map<string, RegExp>();
function pattern(source: string) {
  const known = compiled.get(source) ?? new RegExp(source);
  compiled.set(source, known);
  return known;
}

const spelled = (specification: string) =>
  specification
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[ΦØ⌀∅Ф]\s*|(?:直径|直徑|刃径|刃徑)[:\s]*/g, ' D')
    .replace(/(\d) ?MM/g, '$1')
    .replace(/([\dLF"]) ?[X*✕×] ?(?=[\dDLR])/g, '$1×');

const firstNumber = (text: string, ...sources: string[]) => {
  const found = sources.map((source) => pattern(source).exec(text)?.[1]).find(Boolean);
  return found ? Number(found) : undefined;
};

/** By ISO 1832's first letter. A round insert has no corners to count. */
const cornersByShape: Record<string, number> = {
  A: 2,
  B: 2,
  C: 2,
  D: 2,
  E: 2,
  K: 2,
  V: 2,
  T: 3,
  W: 3,
  S: 4,
  P: 5,
  H: 6,
  O: 8,
};
const insertCode = pattern(
  `${start}([ABCDEHKOPSTVW])([A-GNP])[ACEGHJKMNU]([ABCFGHJMNQRTUW]) ?-?(\\d\\d(?:\\d\\d|T\\d)(\\d\\d)?|\\d\\d(\\d))(?!\\d)`,
);

/** CNMG120408 and its inch name CNMG432 both have a corner of 0.8 mm. APMT1135 names none. */
function ofInsert(text: string): Found | undefined {
  const [, shape = '', clearance, type = '', , tenths, sixtyFourths] = insertCode.exec(text) ?? [];
  const corners = cornersByShape[shape];
  if (!corners) return undefined;
  const isTwoSided = clearance === 'N' && 'ACFGJNQU'.includes(type);
  const cornerRadius = Number(tenths ?? Number(sixtyFourths) * 4) / 10;
  return { cuttingEdges: corners * (isTwoSided ? 2 : 1), cornerRadius: cornerRadius || undefined };
}

const inchThread = pattern(
  String.raw`${start}((?:G|RC|RP|NPTF?|PT) ?\d+(?:[ -]\d)?(?:/\d+)?(?:-\d+)?(?![\d.])|(?:#|NO\.)?\d+(?:/\d+)?"?-\d+ ?(?:UN[CFS]?|UNEF|NPTF?|BSP[PT]?))`,
);

/** The coarsest metric pitch. A larger number after M6 is a length. */
const largestPitch = 6;

function ofThread(text: string, hasDiameter: boolean): Found {
  const [, size, second] = pattern(`${start}M${number}(?:×${number})?`).exec(text) ?? [];
  const pitch = Number(second) <= Math.min(largestPitch, Number(size) / 3) ? `×${second}` : '';
  // Beside a diameter, M35 and M42 are kinds of steel.
  if (size && (pitch || !hasDiameter)) return { thread: `M${size}${pitch}`, diameter: Number(size) };
  return hasDiameter ? {} : { thread: inchThread.exec(text)?.[1] };
}

/** The first diameter, and what follows it. A second one is the shank's. */
function diameterIn(text: string) {
  const found = pattern(`(?:${start}|\\dF)D${number}(?:/(\\d+))?("?)`).exec(text);
  if (!found) return undefined;
  const [whole, size, under, inch] = found;
  const rest = text.slice(found.index + whole.length);
  // A chuck's Φ1-13 is a range, and Φ6/10 a step drill.
  if ((under && !inch) || /^[-~][\d.]+(?![\d.]*[FL])/.test(rest)) return undefined;
  return { diameter: Number(((Number(size) / Number(under ?? 1)) * (inch ? 25.4 : 1)).toFixed(4)), rest, inch };
}

/** Small end mills have shanks of these sizes, which shops write where others write the cutting length. */
const usualShanks = [3, 4, 6];

function lengthsAfter(diameter: number, rest: string): Found & { unclear?: number } {
  const parts = /^(?:R[\d.]+)?((?:×[^×\s]+)*)/.exec(rest)?.[1]?.split('×') ?? [];
  const numbersLike = (form: RegExp) => parts.flatMap((part) => form.exec(part)?.[1] ?? []).map(Number);
  const all = numbersLike(/^L?([\d.]+)L?(?:$|[-,(/])/);
  const [first = 0, last = 0] = [all[0], all.at(-1)];
  const mayBeShank = first === diameter || (first > diameter && usualShanks.includes(first));
  if (all.length === 1) return numbersLike(/^([\d.]+)(?:$|[-,(/])/).length > 0 && !mayBeShank ? { unclear: first } : {};
  if (all.length === 0 || all.slice(0, -1).some((length) => length >= last)) return {};
  return { overallLength: last, cuttingLength: mayBeShank ? undefined : first };
}

const chineseDigits: Record<string, number> = {
  单: 1,
  單: 1,
  二: 2,
  两: 2,
  兩: 2,
  双: 2,
  雙: 2,
  三: 3,
  四: 4,
  五: 5,
  六: 6,
};

function ofRoundTool(text: string): Found & { unclear?: number } {
  const { diameter, rest = '', inch } = diameterIn(text) ?? {};
  const { unclear, cuttingLength, overallLength } = diameter && !inch ? lengthsAfter(diameter, rest) : {};
  const thread = ofThread(text, !!diameter);
  const isSized = !inch && !!(diameter ?? thread.diameter);
  return {
    unclear,
    thread: thread.thread,
    diameter: diameter ?? thread.diameter,
    cornerRadius: inch ? undefined : firstNumber(text, `(?:^|[^A-Z])R${number}(?![\\d./])`),
    cuttingLength: firstNumber(text, `刃[长長][:\\s]*${number}`) ?? cuttingLength,
    overallLength:
      firstNumber(text, `[总總全][长長][:\\s]*${number}`) ??
      overallLength ??
      (isSized ? firstNumber(text, `${start}${number}L(?![A-Z])`, `(?:^|[^A-Z])L${number}`) : undefined),
    flutes:
      firstNumber(text, `${start}(\\d\\d?) ?(?:F(?:L|LUTES?)?(?![A-CE-Z])|刃(?![长長]))`) ??
      chineseDigits[/(.)刃(?![长長])/.exec(text)?.[1] ?? ''],
  };
}

/** In millimetres. `unclear` is a lone number after the diameter, as in Φ10×30, which may be either length. */
export function readSizes(specification: string): { sizes: Sizes; unclear?: number } {
  const text = spelled(specification);
  const { unclear, ...found }: Found & { unclear?: number } = ofInsert(text) ?? ofRoundTool(text);
  const valid = sizeKeys.map((key) => {
    const value = found[key];
    const fits = value !== undefined && sizeFields[key].safeParse(value).success;
    return [key, fits ? value : key === 'thread' ? '' : null];
  });
  const isOpen = !found.cuttingLength && !found.overallLength && sizeFields.cuttingLength.safeParse(unclear).success;
  return { sizes: Object.fromEntries(valid) as Sizes, unclear: isOpen ? unclear : undefined };
}

/** The sizes that a new specification changes: those that were as the old one stated, and not someone's own. */
export const followingSizes = (current: Record<string, unknown>, stated: Sizes, nowStated: Sizes): Partial<Sizes> =>
  Object.fromEntries(
    sizeKeys.filter((key) => (current[key] || null) === (stated[key] || null)).map((key) => [key, nowStated[key]]),
  );
