// Drawings and set-up sheets for the demo's parts, drawn here so that the program ships no sample files.
import { PNG } from 'pngjs';
import type { Work } from '@server/core/context';
import { addFile } from '@server/production/part-files/file-changes';
import type { DemoPart } from './order-book';

/** A Chinese font that is named and not embedded, as CAD programs often write it. */
const font = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[
  <</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/W[1 95 560]
  /CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>
  /FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/FontBBox[0 -200 1000 900]
  /ItalicAngle 0/Ascent 880/Descent -120/CapHeight 880/StemV 93>>>>]>>`;

/** Each page is A4, on its side, and given as its drawing commands. */
function pdfOf(pages: string[][]) {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}]>>`,
    font,
    ...pages.flatMap((commands, index) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 842 595]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * index} 0 R>>`,
      `<</Length ${commands.join('\n').length}>>\nstream\n${commands.join('\n')}\nendstream`,
    ]),
  ];
  let [file, offsets] = ['%PDF-1.4\n', '0000000000 65535 f \n'];
  for (const [index, object] of objects.entries()) {
    offsets += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const end = `xref\n0 ${size}\n${offsets}trailer\n<</Size ${size}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + end);
}

const text = (x: number, y: number, size: number, words: string) =>
  `BT /F ${size} Tf ${x} ${y} Td <${Buffer.from(words, 'utf16le').swap16().toString('hex')}> Tj ET`;
const line = (x: number, y: number, toX: number, toY: number) => `${x} ${y} m ${toX} ${toY} l S`;
const box = (x: number, y: number, width: number, height: number) => `${x} ${y} ${width} ${height} re S`;
function circle(x: number, y: number, diameter: number) {
  const corners = Array.from({ length: 72 }, (_, step) => {
    const angle = (step * Math.PI) / 36;
    return [x + (Math.cos(angle) * diameter) / 2, y + (Math.sin(angle) * diameter) / 2].map((at) => at.toFixed(2));
  });
  return `${corners.map((corner, step) => `${corner.join(' ')} ${step === 0 ? 'm' : 'l'}`).join(' ')} s`;
}
const centreLine = (x: number, y: number, toX: number, toY: number) =>
  `q 0.4 w [14 3 2 3] 0 d ${line(x, y, toX, toY)} Q`;
const dimension = (x: number, toX: number, y: number, words: string) =>
  `q 0.4 w ${line(x, y, toX, y)} ${line(x, y - 6, x, y + 24)} ${line(toX, y - 6, toX, y + 24)} Q
  ${text((x + toX) / 2 - words.length * 3, y + 4, 11, words)}`;

const frame = ({ name, drawingNumber, revision, material, customer }: DemoPart) => [
  `1.5 w ${box(20, 20, 802, 555)} ${box(502, 20, 320, 80)} ${line(502, 60, 822, 60)} ${line(662, 20, 662, 100)}`,
  text(514, 73, 18, name),
  text(674, 75, 14, `${drawingNumber}  版本 ${revision}`),
  text(514, 35, 12, `材料 ${material}`),
  text(674, 35, 12, customer),
];

const shaft = [
  `${box(110, 320, 120, 70)} ${box(230, 295, 200, 120)} ${box(430, 330, 110, 50)} ${centreLine(90, 355, 560, 355)}`,
  `${circle(690, 355, 120)} ${circle(690, 355, 50)} ${centreLine(615, 355, 765, 355)} ${centreLine(690, 280, 690, 430)}`,
  dimension(230, 430, 265, '80 ±0.05'),
  dimension(110, 540, 230, '172'),
  dimension(630, 750, 265, 'Φ48 h7'),
];

const plate = [
  `${box(130, 270, 360, 220)} ${box(600, 270, 50, 220)} ${circle(310, 380, 110)}`,
  ...[170, 450].flatMap((x) => [circle(x, 310, 24), circle(x, 450, 24)]),
  `${centreLine(110, 380, 510, 380)} ${centreLine(310, 255, 310, 505)} ${centreLine(580, 380, 670, 380)}`,
  `${text(350, 428, 11, 'Φ44 H7')} ${text(186, 462, 11, '4×Φ9')}`,
  dimension(130, 490, 235, '144 ±0.1'),
  dimension(600, 650, 235, '20'),
];

function drawingOf(part: DemoPart) {
  const notes = ['技术要求', '1. 锐边倒钝，未注倒角 C0.5。', '2. 演示图纸，不可用于生产。'];
  const routing = part.operations.map(({ name }, index) => text(80, 470 - 32 * index, 16, `${index + 1}. ${name}`));
  return pdfOf([
    [
      ...frame(part),
      ...(part.operations[0]?.workshop === 'turning' ? shaft : plate),
      ...notes.map((note, index) => text(60, 130 - 22 * index, 13, note)),
    ],
    [...frame(part), text(80, 515, 20, '工艺路线'), ...routing],
  ]);
}

/** A blank on parallels in a vice, with a red mark on its datum corner. */
function clampingPicture() {
  const picture = new PNG({ width: 480, height: 300 });
  picture.data.fill(255);
  const areas = [
    [40, 230, 400, 40, 0x595959],
    [80, 140, 60, 90, 0x8c8c8c],
    [340, 140, 60, 90, 0x8c8c8c],
    [140, 180, 16, 50, 0xd4a017],
    [324, 180, 16, 50, 0xd4a017],
    [140, 100, 200, 80, 0x69b1ff],
    [120, 99, 40, 3, 0xcf1322],
    [139, 80, 3, 40, 0xcf1322],
  ] as const;
  for (const [left, top, width, height, colour] of areas)
    for (let y = top; y < top + height; y += 1)
      for (let x = left; x < left + width; x += 1) picture.data.writeUIntBE(colour, 4 * (y * picture.width + x), 3);
  return PNG.sync.write(picture, { filterType: 0 });
}

let clamping: Buffer | undefined;

/** Every part gets a drawing, and one that is milled first gets a set-up picture for that operation. */
export async function attachDemoFiles(work: Work, partId: number, part: DemoPart) {
  const name = `${part.drawingNumber}-${part.revision} ${part.name}.pdf`;
  const drawing = { name, type: 'pdf', pages: 2, bytes: drawingOf(part) } as const;
  await addFile(work, { partId, kind: 'drawing', operationId: null, checked: drawing });
  if (part.operations[0]?.workshop !== 'milling') return;

  const operations = work.tx.selectFrom('operation').select('id').where('partId', '=', partId);
  const { id } = await operations.orderBy('sequence').executeTakeFirstOrThrow();
  const sheet = { name: '装夹示意.png', type: 'png', pages: 1, bytes: (clamping ??= clampingPicture()) } as const;
  await addFile(work, { partId, kind: 'setupSheet', operationId: id, checked: sheet });
}
