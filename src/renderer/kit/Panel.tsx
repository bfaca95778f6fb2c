import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';

interface PanelProps {
  title?: ReactNode;
  /** Beside the title. */
  extra?: ReactNode;
  className?: string;
  children: ReactNode;
}

export const Panel = ({ title, extra, className = '', children }: PanelProps) => (
  <section className={`panel ${className}`}>
    {(title || extra) && (
      <div className="panel-head">
        {title && <h2>{title}</h2>}
        {extra}
      </div>
    )}
    {children}
  </section>
);

interface FigureProps {
  label: string;
  value: string;
  /** The list behind the number. */
  to?: string;
  alert?: boolean;
}

/** A headline number. A row of them goes in a `div.figures`. */
export function Figure({ label, value, to, alert }: FigureProps) {
  const props = { className: 'panel figure', 'data-alert': alert };
  const content = (
    <>
      <span>{label}</span>
      <strong>{value}</strong>
    </>
  );
  return to ? (
    <Link to={to} {...props}>
      {content}
    </Link>
  ) : (
    <div {...props}>{content}</div>
  );
}
