import { createRoot } from 'react-dom/client';
import { applyLanguage, useLanguage } from './features/terminal/api/texts';
import { Terminal } from './features/terminal/frame/Terminal';
import { routes as jobRoutes } from './features/terminal/job/routes';
import { prepareToReopen } from './features/terminal/offline/reopen';

async function start() {
  await applyLanguage(useLanguage.getState().language);
  prepareToReopen([jobRoutes.mine.path, jobRoutes.get.path, jobRoutes.ofMachine.path]);
  const root = document.getElementById('root');
  if (root) createRoot(root).render(<Terminal />);
}

if (!document.documentElement.hasAttribute('data-too-old')) void start();
