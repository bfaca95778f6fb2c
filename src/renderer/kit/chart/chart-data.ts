export interface Series {
  name: string;
  colour: string;
  /** One per category. */
  values: readonly number[];
}

export interface ChartData {
  /** `columns` stand along a time axis. `bars` lie, with the first at the top. */
  kind: 'columns' | 'bars';
  categories: readonly string[];
  series: readonly Series[];
  /** The values are yuan, not pieces. */
  money?: boolean;
}

/** Each is 3:1 or more against white. */
export const chartColours = { blue: '#2f7de1', teal: '#0f9d8f', orange: '#d46b08', red: '#d9363e' };
