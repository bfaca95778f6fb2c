import type { CSSProperties } from 'react';
import './orders.css';

/** Always beside its number, so a screen reader skips it. */
export const Bar = ({ percent }: { percent: number }) => (
  <span className="order-bar" aria-hidden style={{ '--share': `${Math.min(percent, 100)}%` } as CSSProperties} />
);
