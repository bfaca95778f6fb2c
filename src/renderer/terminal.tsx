import { createRoot } from 'react-dom/client';
import { applyLanguage, useLanguage } from './features/terminal/api/texts';
import { Terminal } from './features/terminal/frame/Terminal';

async function start() {
  await applyLanguage(useLanguage.getState().language);
  const root = document.getElementById('root');
  if (root) createRoot(root).render(<Terminal />);
}

if (!document.documentElement.hasAttribute('data-too-old')) void start();
