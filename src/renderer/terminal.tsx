import { createRoot } from 'react-dom/client';
import { applyLanguage, useLanguage } from './features/terminal/api/texts';
import { Terminal } from './features/terminal/frame/Terminal';
import { prepareToReopen } from './features/terminal/offline/reopen';

async function start() {
  await applyLanguage(useLanguage.getState().language);
  prepareToReopen([]);
  const root = document.getElementById('root');
  if (root) createRoot(root).render(<Terminal />);
}

if (!document.documentElement.hasAttribute('data-too-old')) void start();
