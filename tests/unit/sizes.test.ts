import { expect, test } from 'vitest';
import { readSizes } from '@shared/catalogue/read-sizes';

const mill = { diameter: 10, cuttingLength: 30, overallLength: 100 };

test.each([
  ['Φ10×30×100', mill],
  ['ø10x30x100', mill],
  ['Ｄ１０＊３０＊１００', mill],
  ['D10 X 30 X 100mm', mill],
  ['Φ10×30×10×100', mill],
  ['D10*30L*100L', mill],
  ['直径10 刃长30 总长100', mill],
  ['D6*18*75L 4F', { diameter: 6, cuttingLength: 18, overallLength: 75, flutes: 4 }],
  ['4F*D10*D10*75L', { diameter: 10, overallLength: 75, flutes: 4 }],
  ['D6R0.5', { diameter: 6, cornerRadius: 0.5 }],
  ['D6R0.5*15*50L 四刃', { diameter: 6, cornerRadius: 0.5, cuttingLength: 15, overallLength: 50, flutes: 4 }],
  ['D10-4F', { diameter: 10, flutes: 4 }],
  ['R3 2刃', { cornerRadius: 3, flutes: 2 }],
  ['Φ10 H7', { diameter: 10 }],
  ['D1/16"', { diameter: 1.5875 }],
  ['M8×1.25 6H', { diameter: 8, thread: 'M8×1.25' }],
  ['m8*1.25', { diameter: 8, thread: 'M8×1.25' }],
  ['M6-6H', { diameter: 6, thread: 'M6' }],
  ['1/4-20 UNC', { thread: '1/4-20 UNC' }],
  ['G1/4', { thread: 'G1/4' }],
  ['CNMG120408-PM', { cornerRadius: 0.8, cuttingEdges: 4 }],
  ['CNMG432', { cornerRadius: 0.8, cuttingEdges: 4 }],
  ['WNMG 080404', { cornerRadius: 0.4, cuttingEdges: 6 }],
  ['DCMT11T304', { cornerRadius: 0.4, cuttingEdges: 2 }],
  ['APMT1135PDER', { cuttingEdges: 2 }],
  // What could be something else stays empty.
  ['D4*4*50L', { diameter: 4, overallLength: 50 }],
  ['D2*6*75L', { diameter: 2, overallLength: 75 }],
  ['Φ10×90°', { diameter: 10 }],
  ['Φ8.5×5D', { diameter: 8.5 }],
  ['Φ6.8 M35', { diameter: 6.8 }],
  ['M6×20', { diameter: 6, thread: 'M6' }],
  ['Φ10×30', { diameter: 10, unclear: 30 }],
  ['Φ1-13', {}],
  ['Φ6/10', {}],
  ['BT40-ER32-100', {}],
  ['MGMN300-M', {}],
  ['HRC55', {}],
  ['0-25mm', {}],
  ['D99999999999', {}],
  ['', {}],
])('%s states its sizes, and no others', (specification, expected) => {
  const { sizes, unclear } = readSizes(specification);
  expect(Object.fromEntries(Object.entries({ ...sizes, unclear }).filter(([, value]) => value))).toEqual(expected);
});
