import { CFB } from 'xlsx';

const container = CFB as {
  read: (bytes: Buffer, options: object) => object;
  find: (file: object, name: string) => { content: Uint8Array } | null;
};

const [beginning, end] = [0x0809, 0x000a];

/** Throws if an .xls file breaks off inside a sheet. It has no checksum, and xlsx would give the rows up to there. */
export function checkRecords(bytes: Buffer) {
  const stream = Buffer.from(container.find(container.read(bytes, { type: 'buffer' }), '/Workbook')?.content ?? []);
  let open = 0;
  for (let at = 0; at + 4 <= stream.length; at += 4 + stream.readUInt16LE(at + 2)) {
    const type = stream.readUInt16LE(at);
    if (type === beginning) open += 1;
    else if (type === end) open -= 1;
    else if (type === 0 || open === 0) break;
  }
  if (open > 0) throw new Error('A sheet has no end');
}
