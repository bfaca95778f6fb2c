/** Strokes on a grid of 24. */
const paths = {
  back: 'M15 4l-8 8 8 8',
  next: 'M9 5l7 7-7 7',
  check: 'M4 13l5 5L20 6',
  cross: 'M5 5l14 14M19 5L5 19',
  erase: 'M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6',
  scan: 'M3 8V3h5M16 3h5v5M21 16v5h-5M8 21H3v-5M6 12h12',
  job: 'M8 5H5v16h14V5h-3M8 3h8v4H8zM9 12h6M9 16h6',
  tool: 'M8 2h8v7H8zM9 9v10l3 3 3-3V9M9 14l6-3M9 18l6-3',
  bell: 'M4 18h16l-2-3v-5a6 6 0 0 0-12 0v5zM10 21h4',
  person: 'M8 7a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21a8 7 0 0 1 16 0',
  gauge: 'M2 8h20v8H2zM7 8v4M12 8v4M17 8v4',
  chart: 'M5 20v-7M12 20V4M19 20V9',
  drawing: 'M5 2h9l5 5v15H5zM14 2v5h5',
  search: 'M3 10a7 7 0 1 0 14 0 7 7 0 1 0-14 0M15 15l6 6',
  play: 'M7 4l13 8-13 8z',
  pause: 'M8 5v14M16 5v14',
  clock: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 3',
  camera: 'M2 7h5l2-3h6l2 3h5v13H2zM8 13a4 4 0 1 0 8 0 4 4 0 1 0-8 0',
};

export type IconName = keyof typeof paths;

export const Icon = ({ name }: { name: IconName }) => (
  <svg className="icon" viewBox="0 0 24 24" aria-hidden>
    <path d={paths[name]} />
  </svg>
);
