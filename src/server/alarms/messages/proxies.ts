// Which proxies lead to an outside service.

/** The proxies to try for a host and port, in order. */
export type FindProxies = (host: string, port: number) => Promise<URL[]>;

const isLoopback = (host: string) => /^(localhost|::1|127(\.\d+){3})$/.test(host);

/** An entry of NO_PROXY is `*`, or a host or domain with or without a port. */
function isExempt(host: string, port: number, list: string) {
  return list.split(/[\s,]+/).some((entry) => {
    const domain = entry.toLowerCase().replace(/^\*?\./, '');
    return entry === '*' || [host, `${host}:${port}`].some((name) => domain && `.${name}`.endsWith(`.${domain}`));
  });
}

/** Undefined if the variables name no proxy, which leaves the choice to the system. */
export function proxiesInEnvironment(host: string, port: number, env: NodeJS.ProcessEnv): URL[] | undefined {
  const variable = (name: string) => env[name.toLowerCase()] || env[name] || '';
  if (isLoopback(host) || isExempt(host.toLowerCase(), port, variable('NO_PROXY'))) return [];
  const named = variable('HTTPS_PROXY') || variable('HTTP_PROXY');
  const url = named ? URL.parse(named.includes('://') ? named : `http://${named}`) : null;
  return url && /^https?:$/.test(url.protocol) ? [url] : undefined;
}

/** Reads the system's answer, such as `PROXY gate:3128; DIRECT`. SOCKS proxies are passed over. */
export const proxiesInAnswer = (answer: string): URL[] =>
  [...answer.matchAll(/\b(PROXY|HTTPS) +([^\s;]+)/g)].flatMap(
    ([, kind, address]) => URL.parse(`${kind === 'HTTPS' ? 'https' : 'http'}://${address}`) ?? [],
  );

export const authorityOf = (host: string, port: number) => `${host.includes(':') ? `[${host}]` : host}:${port}`;

/** Only the desktop app can `askSystem`, which follows Windows' settings and its proxy script. */
export const proxyFinder =
  (askSystem?: (url: string) => Promise<string>): FindProxies =>
  async (host, port) =>
    proxiesInEnvironment(host, port, process.env) ??
    proxiesInAnswer((await askSystem?.(`https://${authorityOf(host, port)}`)) ?? '');
