// Loaded into Electron's main process before the app. It lets the benchmark reach the window without a debugger, which
// would slow a launch down and keep every answer in the page's memory.
const { app } = require('electron');

const opened = new Promise((resolve) => app.once('browser-window-created', (_event, window) => resolve(window)));
const shown = opened.then((window) => new Promise((resolve) => window.once('show', () => resolve(Date.now()))));
const loaded = opened.then(
  ({ webContents }) => new Promise((resolve) => webContents.once('dom-ready', () => resolve(webContents))),
);

const commands = {
  shownAt: () => shown,
  run: async (code) => (await loaded).mainFrame.executeJavaScript(code),
  async reload() {
    const page = await loaded;
    await new Promise((resolve) => page.once('dom-ready', resolve).reload());
  },
  async devTools(method, parameters) {
    const tools = (await loaded).debugger;
    if (!tools.isAttached()) tools.attach();
    return tools.sendCommand(method, parameters);
  },
  async processMemory() {
    const page = (await loaded).getOSProcessId();
    return app.getAppMetrics().find(({ pid }) => pid === page).memory.workingSetSize * 1024;
  },
  processorTimes: () =>
    app.getAppMetrics().map(({ name, type, cpu }) => [name ?? type, Math.round(cpu.cumulativeCPUUsage * 1000)]),
  quit: () => void setImmediate(() => app.quit()),
};

async function obey({ id, command, args }) {
  try {
    process.send({ id, value: await commands[command](...args) });
  } catch (error) {
    process.send({ id, error: String(error?.message ?? error) });
  }
}

process.on('message', (message) => void obey(message));
