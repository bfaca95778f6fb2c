import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { t } from '../api/texts';
import { Icon } from './Icon';

/** Goes back a screen, or home if the terminal was opened at this one. */
export function useBack() {
  const navigate = useNavigate();
  const { key } = useLocation();
  return () => void (key === 'default' ? navigate('/', { replace: true }) : navigate(-1));
}

interface Props {
  title: ReactNode;
  /** True goes back a screen. */
  back?: boolean | (() => void);
  /** At the right of the title. */
  corner?: ReactNode;
  /** The main buttons, which stay under the thumb while the rest scrolls. */
  footer?: ReactNode;
  children?: ReactNode;
}

export function Screen({ title, back, corner, footer, children }: Props) {
  const goBack = useBack();
  return (
    <main className="screen">
      <header>
        {back && (
          <button type="button" aria-label={t('common.back')} onClick={back === true ? goBack : back}>
            <Icon name="back" />
          </button>
        )}
        <h1>{title}</h1>
        {corner}
      </header>
      <div className="screen-body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </main>
  );
}
