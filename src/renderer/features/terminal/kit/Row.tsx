import type { ReactNode } from 'react';
import { useTap, type Tappable } from './Button';
import { Icon, type IconName } from './Icon';

interface Props extends Tappable {
  title: ReactNode;
  detail?: ReactNode;
  /** At the right: a figure or a tag. */
  end?: ReactNode;
  icon?: IconName;
}

/** A line of a list. It can be tapped if it has `to` or `onClick`. */
export function Row({ title, detail, end, icon, ...tappable }: Props) {
  const tap = useTap(tappable);
  const content = (
    <>
      {icon && <Icon name={icon} />}
      <span className="row-text">
        <b>{title}</b>
        {detail && <span className="muted">{detail}</span>}
      </span>
      {end}
    </>
  );
  if (!tappable.to && !tappable.onClick) return <div className="row">{content}</div>;
  return (
    <button type="button" className="row" {...tap}>
      {content}
      <Icon name="next" />
    </button>
  );
}
