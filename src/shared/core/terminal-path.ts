/** Where the server serves the terminal. Its screens have their addresses below this. */
export const terminalPath = '/terminal';
