// Where a label's code and texts go, and how large. Text is measured here because the printed copy is not laid out
// until the printing has begun. All lengths are in millimetres.
import type { Size } from './label-paper';

interface Box extends Size {
  x: number;
  y: number;
}

/** A scanner needs four clear modules around a code, and the coarsest code is 21 across. */
const quietZone = 4 / 21;
const largestCode = 30;

/** The code stands left of the texts, or above them on an upright label. A squat label has its heading across the top. */
export function boxesOf({ width, height }: Size): Record<'code' | 'heading' | 'details', Box> {
  const edge = Math.min(width, height) < 25 ? 1.5 : 2;
  const codeWithin = (across: number, down: number) =>
    Math.min(Math.min(across, down) / (1 + 2 * quietZone), largestCode);
  const texts = (box: Box) => ({
    heading: { ...box, height: box.height * 0.36 },
    details: { ...box, y: box.y + box.height * 0.36, height: box.height * 0.64 },
  });

  if (width < height) {
    const side = codeWithin(width, height * 0.55);
    const y = side * (1 + 2 * quietZone);
    return {
      code: { x: (width - side) / 2, y: side * quietZone, width: side, height: side },
      ...texts({ x: edge, y, width: width - 2 * edge, height: height - y - edge }),
    };
  }
  const isSquat = width < 1.7 * height && height >= 25;
  const top = isSquat ? edge + height * 0.22 : 0;
  const side = codeWithin(width * 0.5, height - top);
  const x = side * (1 + 2 * quietZone);
  const code = { x: side * quietZone, y: top + (height - top - side) / 2, width: side, height: side };
  const beside = { x, y: top || edge, width: width - x - edge, height: height - (top || edge) - edge };
  if (!isSquat) return { code, ...texts(beside) };
  return { code, heading: { x: code.x, y: edge, width: width - code.x - edge, height: top - edge }, details: beside };
}

export const labelFont = 'Arial, "Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", sans-serif';
export const lineHeight = 1.2;

/** About 4 pt: less is a smudge on a 203 dpi printer. */
const smallestText = 1.4;
/** Text shrinks this far before a word is broken. */
const smallestUnbroken = 2;

const ruler = document.createElement('canvas').getContext('2d');

function widthInEm(text: string, bold: boolean) {
  if (!ruler) throw new Error('This browser cannot measure text');
  ruler.font = `${bold ? 'bold ' : ''}100px ${labelFont}`;
  return ruler.measureText(text).width / 100;
}

function wrapped(text: string, fits: (line: string) => boolean, breakWords: boolean) {
  const words = text.match(/\p{Script=Han}|[^\s\p{Script=Han}]+|\s+/gu) ?? [];
  const pieces = words.flatMap((word) => (breakWords && !fits(word) ? Array.from(word) : word));
  const lines = [''];
  for (const piece of pieces) {
    const last = lines.pop() ?? '';
    lines.push(...(!last || fits((last + piece).trimEnd()) ? [last + piece] : [last, piece]));
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** The largest size, up to `largest`, at which the texts fit. What does not fit at the smallest is cut, with an ellipsis. */
export function fitted(texts: readonly string[], { width, height }: Size, largest: number, bold = false) {
  for (let size = Math.max(largest, smallestText); ; size = Math.max(size * 0.93, smallestText)) {
    const fits = (line: string) => widthInEm(line, bold) * size <= width;
    const lines = texts.flatMap((text) => wrapped(text, fits, size <= smallestUnbroken));
    const room = Math.floor(height / (size * lineHeight) + 0.001);
    if (lines.length <= room && lines.every(fits)) return { size, lines };
    if (size > smallestText) continue;
    const kept = lines.slice(0, Math.max(room, 1));
    const last = Array.from(kept.pop() ?? '');
    while (last.length > 0 && !fits(`${last.join('')}…`)) last.pop();
    return { size, lines: [...kept, `${last.join('')}…`] };
  }
}
