/** The console's Content-Security-Policy, on the desktop and in a browser. antd writes its styles inline. */
export const contentPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

/** The terminal's barcode reader is WebAssembly. This lets that compile, and no text run as a script. */
export const terminalPolicy = contentPolicy.replace("script-src 'self'", "$& 'wasm-unsafe-eval'");
