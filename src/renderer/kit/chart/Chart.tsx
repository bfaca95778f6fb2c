import { formatMoney, formatNumber } from '../format';
import { onDemand } from '../on-demand';
import { formatRate, type ChartData } from './chart-data';
import './chart.css';

const Drawing = onDemand(() => import('./Drawing'), <div className="chart-drawing" aria-busy />);

interface Props extends ChartData {
  /** What it shows, for those who cannot see it. */
  label: string;
  /** Shown instead when every value is zero. */
  empty: string;
  onPick?: (category: number, series: number) => void;
}

/** A chart that fills the room it is given. A screen reader gets the same numbers as a table. */
export function Chart({ label, empty, onPick, ...data }: Props) {
  const { categories, series, rate, money } = data;
  if (series.every(({ values }) => values.every((value) => value === 0)) && !rate?.values.some(Number.isFinite))
    return <p className="chart chart-empty">{empty}</p>;
  return (
    <div className="chart">
      <Drawing data={data} onPick={onPick} />

      <div className="chart-text">
        <table>
          <caption>{label}</caption>
          <thead>
            <tr>
              <td />
              {series.map(({ name }) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
              {rate && <th scope="col">{rate.name}</th>}
            </tr>
          </thead>
          <tbody>
            {[...categories.entries()].map(([row, category]) => (
              <tr key={row}>
                <th scope="row">{category}</th>
                {series.map(({ name, values }) => (
                  <td key={name}>{(money ? formatMoney : formatNumber)(values[row] ?? 0)}</td>
                ))}
                {rate && <td>{formatRate(rate.values[row])}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
