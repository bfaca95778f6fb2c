import { StyleProvider } from '@ant-design/cssinjs';
import { QueryClientProvider } from '@tanstack/react-query';
import { App as AntApp, ConfigProvider } from 'antd';
import { useLayoutEffect, useMemo, type ReactNode } from 'react';
import { BrowserRouter } from 'react-router-dom';
import { queryClient } from '../api/queries';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { inStrip } from '../kit/notices';
import { provideFeedback } from '../state/feedback';
import { TranslateContext, translate, useLanguage, useRootTranslate } from '../state/i18n';
import { usePreferences } from '../state/preferences';
import { useWindowState } from '../state/window';
import { Gate } from './Gate';
import { isUnattended, reloadWhenReachable } from './recover';
import { readable, themeOf, olderStyles } from './theme';

function Feedback() {
  const handles = AntApp.useApp();
  useLayoutEffect(() => provideFeedback(handles), [handles]);
  const notice = useWindowState((state) => state.desktop?.notice);
  useLayoutEffect(() => {
    if (notice)
      handles.notification.warning({ key: notice.key, title: translate(notice.key, notice.params), duration: false });
  }, [handles.notification, notice]);
  return null;
}

/** The theme, the language, server data and routing. */
export function Providers({ children }: { children: ReactNode }) {
  const t = useRootTranslate();
  const locale = useLanguage((state) => state.antd);
  const themeColour = usePreferences((state) => state.themeColour);
  const size = usePreferences((state) => state.size);
  const theme = useMemo(() => themeOf(themeColour, size), [themeColour, size]);
  useLayoutEffect(() => {
    document.documentElement.style.setProperty('--accent', themeColour);
    document.documentElement.style.setProperty('--accent-ink', readable(themeColour));
  }, [themeColour]);

  return (
    <TranslateContext value={t}>
      <ConfigProvider locale={locale} theme={theme} button={{ autoInsertSpace: false }}>
        <AntApp message={inStrip} notification={inStrip}>
          <Feedback />
          <QueryClientProvider client={queryClient}>
            {/* A transition would leave the old page on screen, and open to clicks, while the next one loads. */}
            <BrowserRouter useTransitions={false}>
              <ErrorBoundary
                onReload={() => location.reload()}
                onError={() => isUnattended() && void reloadWhenReachable()}
              >
                {children}
              </ErrorBoundary>
            </BrowserRouter>
          </QueryClientProvider>
        </AntApp>
      </ConfigProvider>
    </TranslateContext>
  );
}

export const App = () => (
  <StyleProvider {...olderStyles}>
    <Providers>
      <Gate />
    </Providers>
  </StyleProvider>
);
