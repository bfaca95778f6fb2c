import type { ReactNode } from 'react';
import logo from '@resources/logo.svg';
import { LanguageSelector } from '@renderer/kit/LanguageSelector';
import { useT } from '@renderer/state/i18n';
import './entry.css';

/** The frame of the pages that come before signing in. */
export function EntryFrame({ wide, children }: { wide?: boolean; children: ReactNode }) {
  const t = useT();
  return (
    <main className="entry">
      <div className="entry-card" data-wide={wide}>
        <header>
          <img src={logo} alt="" />
          <h1>{t('common.appTitle')}</h1>
          <LanguageSelector />
        </header>
        {children}
      </div>
    </main>
  );
}
