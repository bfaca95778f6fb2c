import { Alert, Flex, QRCode, Select } from 'antd';
import { memo, useState, type ReactNode } from 'react';
import { rollLimits, rollSize } from '@shared/system/preferences';
import { useT } from '../../state/i18n';
import { setPreferences, usePreferences } from '../../state/preferences';
import { NumberInput } from '../inputs/NumberInput';
import { boxesOf, fitted, labelFont, lineHeight } from './label-layout';
import { pagesOf, paperOf, readyRolls, sheets, type Paper, type Size } from './label-paper';
import { PrintDialog } from './PrintDialog';
import './labels.css';

export interface Label {
  /** All that the QR code holds. It is also printed as text, unless it is the heading. */
  code: string;
  heading: string;
  /** The most important first. */
  details: readonly string[];
}

const mm = (length: number) => `${length}mm`;
const sized = ({ width, height }: Size) => ({ width: mm(width), height: mm(height) });

/** The texts are drawn in tenths of a millimetre, as SVG, which a browser's smallest font size does not hold up. */
const Face = memo(({ label: { code, heading, details }, width, height }: { label: Label } & Size) => {
  const boxes = boxesOf({ width, height });
  const rest = [...details, code === heading ? '' : code].filter(Boolean);
  const blocks = [
    { name: 'heading', ...fitted([heading], boxes.heading, boxes.heading.height / lineHeight, true) },
    { name: 'details', ...fitted(rest, boxes.details, Math.min(boxes.heading.height * 0.5, 5)) },
  ] as const;
  return (
    <>
      <div className="label-code" style={{ left: mm(boxes.code.x), top: mm(boxes.code.y), ...sized(boxes.code) }}>
        <QRCode type="svg" value={code} bordered={false} color="#000" bgColor="#fff" aria-label={code} />
      </div>
      <svg className="label-texts" viewBox={`0 0 ${width * 10} ${height * 10}`} fontFamily={labelFont}>
        {blocks.map(({ name, size, lines }) => {
          const box = boxes[name];
          const top = box.y + (box.height - lines.length * size * lineHeight) / 2;
          const baselines = lines.map((line, index) => ({ line, y: top + size * (index * lineHeight + 0.95) }));
          return (
            <g key={name} fontSize={size * 10} fontWeight={name === 'heading' ? 'bold' : 'normal'}>
              {baselines.map(({ line, y }) => (
                <text key={y} x={box.x * 10} y={y * 10}>
                  {line}
                </text>
              ))}
            </g>
          );
        })}
      </svg>
    </>
  );
});

type Typed = number | string | undefined;

const typedRoll = 'typed';
const nameOfRoll = ({ width, height }: Size) => `${width}×${height}`;

/** The paper that this PC last chose, and the controls that change it. There is none while a typed size is wrong. */
function usePaper(): [Paper | undefined, ReactNode] {
  const t = useT();
  const choice = usePreferences((state) => state.labelPaper);
  const paper = paperOf(choice);
  const chosenName = typeof choice === 'string' ? choice : nameOfRoll(choice);
  const isReady = typeof choice === 'string' || readyRolls.some((roll) => nameOfRoll(roll) === chosenName);
  const [typed, setTyped] = useState<Record<keyof Size, Typed> | undefined>(isReady ? undefined : paper.label);

  function type(size: Record<keyof Size, Typed>) {
    setTyped(size);
    const { data } = rollSize.safeParse(size);
    if (data) setPreferences({ labelPaper: data });
  }

  function choose(name: string) {
    if (name === typedRoll) return type(paper.label);
    setTyped(undefined);
    setPreferences({ labelPaper: readyRolls.find((roll) => nameOfRoll(roll) === name) ?? name });
  }

  const ofSheets = Object.entries(sheets).map(([value, { label, columns, rows, plain }]) => ({
    value,
    label: t(plain ? 'kit.labels.plain' : 'kit.labels.sheet', { ...label, columns, rows }),
  }));
  const ofRolls = readyRolls.map((roll) => ({ value: nameOfRoll(roll), label: t('kit.labels.roll', { ...roll }) }));
  const controls = (
    <>
      <Select
        aria-label={t('kit.labels.paper')}
        style={{ width: 310 }}
        listHeight={500}
        value={typed ? typedRoll : chosenName}
        options={[...ofSheets, ...ofRolls, { value: typedRoll, label: t('kit.labels.typedRoll') }]}
        onChange={choose}
      />
      {typed &&
        (['width', 'height'] as const).map((side) => (
          <NumberInput
            key={side}
            aria-label={t(`kit.labels.${side}`)}
            prefix={<span className="muted">{t(`kit.labels.${side}`)}</span>}
            style={{ width: 160 }}
            value={typed[side]}
            onChange={(length) => type({ ...typed, [side]: length })}
          />
        ))}
    </>
  );
  return [!typed || rollSize.safeParse(typed).success ? paper : undefined, controls];
}

interface Props {
  title: string;
  labels: readonly Label[];
  /** Under the choice of paper. */
  controls?: ReactNode;
}

/** Prints labels on A4 sheets, from any place on the first, or one to a page on a roll. */
export function LabelsDialog({ title, labels, controls }: Props) {
  const t = useT();
  const [paper, paperControls] = usePaper();
  const [start, setStart] = useState<Typed>(1);
  const places = paper ? paper.columns * paper.rows : 1;
  const canBePartUsed = places > 1 && !paper?.plain;
  const first = canBePartUsed ? Number(start ?? 1) : 1;
  const startsWell = Number.isInteger(first) && first >= 1 && first <= places;
  const pages = paper && startsWell ? pagesOf(labels, paper, first - 1) : [];
  const usedNumbers = Array.from({ length: pages.length > 0 ? first - 1 : 0 }, (_, index) => index + 1);
  const [used = []] = paper ? pagesOf(usedNumbers, paper, 0) : [];
  const fault = paper ? !startsWell && t('kit.labels.badStart', { places }) : t('kit.labels.badSize', rollLimits);

  const all = (
    <Flex vertical gap={8}>
      <Flex gap={12} align="center" wrap>
        {paperControls}
        {canBePartUsed && (
          <NumberInput
            aria-label={t('kit.labels.start')}
            prefix={<span className="muted">{t('kit.labels.start')}</span>}
            style={{ width: 170 }}
            min={1}
            value={start}
            onChange={setStart}
          />
        )}
        {!fault && <span role="status">{t('kit.labels.total', { labels: labels.length, pages: pages.length })}</span>}
      </Flex>
      {controls}
      {fault ? (
        <Alert type="error" showIcon title={fault} />
      ) : (
        <span className="muted">{t(places > 1 ? 'kit.labels.sheetHint' : 'kit.labels.rollHint')}</span>
      )}
    </Flex>
  );
  return (
    <PrintDialog title={title} controls={all} pageSize={paper?.page} disabled={pages.length === 0}>
      {paper &&
        pages.map((page, index) => (
          <div key={page[0]?.label.code} className="label-page" data-plain={paper.plain} style={sized(paper.page)}>
            {index === 0 &&
              used.map(({ label: number, left, top }) => (
                <div
                  key={number}
                  className="label-used"
                  style={{ left: mm(left), top: mm(top), ...sized(paper.label) }}
                >
                  {number}
                </div>
              ))}
            {page.map(({ label, left, top }) => (
              <div key={label.code} className="label" style={{ left: mm(left), top: mm(top), ...sized(paper.label) }}>
                <Face label={label} {...paper.label} />
              </div>
            ))}
          </div>
        ))}
    </PrintDialog>
  );
}
