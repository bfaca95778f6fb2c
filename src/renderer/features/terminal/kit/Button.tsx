import { useRef, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { Icon, type IconName } from './Icon';
import { showFailure } from './Result';

export interface Tappable {
  /** The screen that it opens. */
  to?: string;
  /** Further taps are ignored until its promise settles, and a failure fills the screen in red. */
  onClick?: () => unknown;
  disabled?: boolean;
}

/** The props of a `button` element. */
export function useTap({ to, onClick, disabled }: Tappable) {
  const navigate = useNavigate();
  const [busy, setBusy] = useState(false);
  const underway = useRef(false);
  async function tap() {
    if (underway.current) return;
    try {
      const outcome = to ? void navigate(to) : onClick?.();
      if (!(outcome instanceof Promise)) return;
      underway.current = true;
      setBusy(true);
      await outcome;
    } catch (error) {
      showFailure(error);
    } finally {
      underway.current = false;
      setBusy(false);
    }
  }
  return { disabled, 'aria-busy': busy, onClick: () => void tap() };
}

interface Props extends Tappable {
  tone?: 'plain' | 'primary' | 'good' | 'bad';
  icon?: IconName;
  /** For one of several choices. */
  chosen?: boolean;
  children: ReactNode;
}

export function Button({ tone = 'plain', icon, chosen, children, ...tappable }: Props) {
  return (
    <button type="button" className={`button ${tone}`} aria-pressed={chosen} {...useTap(tappable)}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
