import { expect, test } from 'vitest';
import { judge, limitsText, readTolerance } from '@shared/production/tolerances';

function meaning(typed: string) {
  const read = readTolerance(typed);
  return 'problem' in read ? read.problem : limitsText(read) || 'good/bad';
}

const expectMeanings = (cases: Record<string, string>) =>
  expect(Object.fromEntries(Object.keys(cases).map((typed) => [typed, meaning(typed)]))).toEqual(cases);

test('a tolerance is read as it stands on a drawing', () => {
  expectMeanings({
    'Φ25 ±0.02': '24.98 ~ 25.02',
    'ø25+/-0.02mm': '24.98 ~ 25.02',
    'φ２５ ＋０．０２１／０': '25.000 ~ 25.021',
    '25 +0.021/0': '25.000 ~ 25.021',
    '25 +0.021,0': '25.000 ~ 25.021',
    '25 0/-0.013': '24.987 ~ 25.000',
    '25 -0.02/-0.04': '24.96 ~ 24.98',
    '25−0.04 −0.02': '24.96 ~ 24.98',
    '25+0.04+0.02': '25.02 ~ 25.04',
    '25（+0.1/-0.05）': '24.95 ~ 25.10',
    'Φ25H7(+0.021/0)': '25.000 ~ 25.021',
    'Φ30g6 -0.007/-0.020': '29.980 ~ 29.993',
    'Φ25h6 0/-0.013': '24.987 ~ 25.000',
    '4-Φ6.6 +0.2/0': '6.6 ~ 6.8',
    '2×R5±0.5': '4.5 ~ 5.5',
    '45°±0.5°': '44.5 ~ 45.5',
    '12。5±0。1': '12.4 ~ 12.6',
    '±0.05': '-0.05 ~ 0.05',
    '-5 ±0.1': '-5.1 ~ -4.9',
    'HRC58～62': '58 ~ 62',
    '58-62 HRC': '58 ~ 62',
    '25.02/24.98': '24.98 ~ 25.02',
    'Ra≤1.6': '≤ 1.6',
    'Ra 1.6μm': '≤ 1.6',
    '⊥ <=0.02': '≤ 0.02',
    '0.05 max': '≤ 0.05',
    'max 0.05': '≤ 0.05',
    '深≥12': '≥ 12',
    不小于12: '≥ 12',
    'M8-6H': 'good/bad',
    '4-M10×1.25-6g': 'good/bad',
    'G1/4': 'good/bad',
    无毛刺: 'good/bad',
    '': 'good/bad',
  });
});

test('a tolerance that could mean two things is not guessed', () => {
  expectMeanings({
    '25': 'noLimits',
    '⊥0.02': 'noLimits',
    'Radius 5': 'noLimits',
    '25~0.02': 'unknown',
    '25 +0.02': 'oneDeviation',
    '25-0.02': 'oneDeviation',
    '250-0.02': 'oneDeviation',
    '25 0.04/0.02': 'signs',
    '25 +0.04/0.02': 'signs',
    '250/-0.02': 'signs',
    '25/0.02': 'signs',
    Φ25H7: 'fit',
    '25 ±0,02': 'comma',
    '25 +0,02': 'comma',
    '<1.6': 'strict',
    大于12: 'strict',
    '25 ±0': 'noWidth',
    '25 ±0.0000001': 'digits',
    '25mm ±20μm': 'unknown',
    '25 ±20μm': 'unknown',
    '30°±30′': 'unknown',
    '25 ±5%': 'unknown',
  });
});

test('a value on a limit passes, and one a millionth beyond it fails', () => {
  const limits = readTolerance('0.7 ±0.1');
  if ('problem' in limits) return expect.unreachable();
  const verdicts = ['0.8', '0.6', '.600', '０．８', '0.800001', '0.599999'].map(
    (value) => judge(limits, value)?.isGood,
  );
  expect(verdicts).toEqual([true, true, true, true, false, false]);
  expect(judge(limits, ' ０。７０ ')).toEqual({ value: '0.70', isGood: true });
  expect(['', '.', '0,7', '7e-1', 'good', '0.7000001'].filter((value) => judge(limits, value))).toEqual([]);
});
