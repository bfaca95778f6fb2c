import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useCan } from '../../state/account';
import { addressOf, linkPermission, type LinkTarget } from '../PageLink';
import './record.css';

/** The row under a record's heading. It takes no room while it has no figure. */
export const KeyFigures = ({ children }: { children: ReactNode }) => <div className="record-figures">{children}</div>;

interface Props {
  label: string;
  value: ReactNode;
  /** A small line under the value: its parts, or what it is measured against. */
  hint?: ReactNode;
  /** The list behind the figure, for those who may open it. */
  link?: LinkTarget;
  alert?: boolean;
}

export function KeyFigure({ label, value, hint, link, alert }: Props) {
  const can = useCan();
  const props = { className: 'panel figure', 'data-alert': alert };
  const content = (
    <>
      <span>{label}</span>
      <strong>{value}</strong>
      {hint && <small>{hint}</small>}
    </>
  );
  return link && can(linkPermission(link)) ? (
    <Link to={addressOf(link.to, link.filters)} {...props}>
      {content}
    </Link>
  ) : (
    <div {...props}>{content}</div>
  );
}
