// Loaded with the first chart. Only the parts of echarts that are named here are bundled.
import { BarChart, LineChart, type BarSeriesOption, type LineSeriesOption } from 'echarts/charts';
import {
  GridComponent,
  LegendPlainComponent,
  TooltipComponent,
  type GridComponentOption,
  type LegendComponentOption,
  type TooltipComponentOption,
} from 'echarts/components';
import { init, use as register, type ComposeOption } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { useEffect, useRef } from 'react';
import { formatMoney, formatNumber } from '../format';
import { formatRate, type ChartData } from './chart-data';

register([BarChart, LineChart, GridComponent, LegendPlainComponent, TooltipComponent, SVGRenderer]);

type Option = ComposeOption<
  BarSeriesOption | LineSeriesOption | GridComponentOption | LegendComponentOption | TooltipComponentOption
>;

const muted = '#5f6875';
const line = '#e5e7eb';

/** Elements rather than markup, so that a name stays text whatever it holds. */
function tooltipOf(lines: readonly string[]) {
  const box = document.createElement('div');
  box.className = 'chart-tooltip';
  box.append(...lines.map((textContent) => Object.assign(document.createElement('div'), { textContent })));
  return box;
}

function optionOf({ kind, categories, series, rate, money }: ChartData, element: HTMLElement): Option {
  const format = money ? formatMoney : formatNumber;
  const horizontal = kind === 'bars';
  const hasLegend = series.length > 1 || !!rate;
  const names = {
    type: 'category' as const,
    data: [...categories],
    inverse: horizontal,
    axisTick: { show: false },
    axisLine: { lineStyle: { color: line } },
    axisLabel: horizontal
      ? { color: muted, interval: 0, width: element.clientWidth * 0.42, overflow: 'truncate' as const }
      : { color: muted, formatter: (day: string) => day.replace(/^\d{4}-/, '') },
  };
  const amounts = {
    type: 'value' as const,
    show: !horizontal,
    minInterval: 1,
    splitNumber: 3,
    ...(horizontal && { max: ({ max }: { max: number }) => Math.max(max, 0) }),
    axisLabel: { color: muted },
    splitLine: { lineStyle: { color: line, type: 'dashed' as const } },
  };
  const percentages = {
    type: 'value' as const,
    // Far enough below the worst day for the line to run above most columns.
    min: ({ min }: { min: number }) => (Number.isFinite(min) ? Math.max(0, Math.floor((min - 10) / 10) * 10) : 0),
    max: 100,
    splitNumber: 2,
    axisLabel: { color: muted, formatter: '{value}%' },
    splitLine: { show: false },
  };
  const lines: LineSeriesOption[] = rate
    ? [
        {
          type: 'line',
          name: rate.name,
          data: [...rate.values],
          color: rate.colour,
          yAxisIndex: 1,
          symbol: 'circle',
          showAllSymbol: true,
        },
      ]
    : [];
  const longestLabel = Math.max(0, ...series.flatMap(({ values }) => values.map((value) => format(value).length)));
  // A date is centred under its column, so half of the last one juts out, unless a second axis makes room there.
  const besideColumns = rate ? 4 : 18;
  return {
    animation: false,
    textStyle: { fontFamily: getComputedStyle(element).fontFamily },
    grid: { left: 0, right: horizontal ? 10 + 7 * longestLabel : besideColumns, top: hasLegend ? 28 : 8, bottom: 0 },
    legend: { show: hasLegend, top: 0, right: 0, padding: 2, itemWidth: 10, itemHeight: 10, selectedMode: false },
    tooltip: {
      trigger: 'axis',
      confine: true,
      axisPointer: { type: 'shadow' },
      formatter(pointed) {
        const index = [pointed].flat()[0]?.dataIndex ?? 0;
        const figures = series.map(({ name, values }) => `${name}  ${format(values[index] ?? 0)}`);
        if (rate) figures.push(`${rate.name}  ${formatRate(rate.values[index])}`);
        return tooltipOf([categories[index] ?? '', ...figures]);
      },
    },
    xAxis: horizontal ? amounts : names,
    yAxis: horizontal ? names : [amounts, ...(rate ? [percentages] : [])],
    series: [
      ...series.map(({ name, colour, values }): BarSeriesOption => ({
        type: 'bar',
        name,
        data: [...values],
        color: colour,
        barMaxWidth: horizontal ? 14 : 24,
        barGap: '10%',
        itemStyle: { borderRadius: horizontal ? [0, 2, 2, 0] : [2, 2, 0, 0] },
        label: { show: horizontal, position: 'right', color: muted, formatter: ({ value }) => format(Number(value)) },
      })),
      ...lines,
    ],
  };
}

/** One chart for as long as its element lives. It follows the element's size, and is not drawn while its tab is hidden. */
function drawIn(element: HTMLElement, onPick: (category: number, series: number) => void) {
  let chart: ReturnType<typeof init> | undefined;
  let data: ChartData | undefined;

  function draw() {
    if (!data || element.clientWidth === 0 || element.clientHeight === 0) return;
    if (!chart) {
      chart = init(element, null, { renderer: 'svg' });
      chart.on('click', ({ dataIndex, seriesIndex = 0 }) => onPick(dataIndex, seriesIndex));
    }
    chart.resize();
    chart.setOption(optionOf(data, element), { notMerge: true });
  }

  const observer = new ResizeObserver(draw);
  observer.observe(element);
  return {
    show(next: ChartData) {
      if (JSON.stringify(next) === JSON.stringify(data)) return;
      data = next;
      draw();
    },
    dispose() {
      observer.disconnect();
      chart?.dispose();
    },
  };
}

interface Props {
  data: ChartData;
  onPick?: (category: number, series: number) => void;
}

export default function Drawing({ data, onPick }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const drawing = useRef<ReturnType<typeof drawIn>>(undefined);
  const pick = useRef(onPick);

  useEffect(() => {
    if (element.current) drawing.current = drawIn(element.current, (...picked) => pick.current?.(...picked));
    return () => drawing.current?.dispose();
  }, []);
  useEffect(() => {
    pick.current = onPick;
    drawing.current?.show(data);
  });

  return <div ref={element} className="chart-drawing" aria-hidden />;
}
