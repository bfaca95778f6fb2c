interface Series {
  name: string;
  colour: string;
  /** One per category. */
  values: readonly number[];
}

export interface ChartData {
  /** `columns` are vertical, along a time axis. `bars` are horizontal, with the first at the top. */
  kind: 'columns' | 'bars';
  categories: readonly string[];
  series: readonly Series[];
  /** A percentage for each of the columns, as a line with an axis of its own. Null leaves a gap. */
  rate?: Omit<Series, 'values'> & { values: readonly (number | null)[] };
  /** The values are yuan, not pieces. */
  money?: boolean;
}

/** Each is 3:1 or more against white. */
export const chartColours = { blue: '#2f7de1', teal: '#0f9d8f', orange: '#d46b08', red: '#d9363e', grey: '#8c939e' };

export const formatRate = (rate: number | null | undefined) => (rate == null ? '-' : `${rate.toFixed(1)}%`);
