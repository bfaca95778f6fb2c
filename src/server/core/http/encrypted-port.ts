// What an HTTPS port does with callers who speak plain HTTP.
import { TLSSocket, type Server } from 'node:tls';
import { createHash } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { apiBase } from '@shared/core/api/route';
import { trustPaths } from '@shared/core/certificates';
import { languages, languageNames, type Language } from '@shared/core/i18n/languages';
import { Refusal } from '../refusal';
import { translators } from '../translate';
import type { Credentials } from './own-certificate';
import { divertPlainCallers } from './plain-callers';
import { languageOf, sendRefusal } from './reply';

const escaped = (text: string) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Only a browser that trusts the certificate gets an answer, and it need not read the page. */
const moveOn = `var to=document.getElementById('go');fetch(to.origin+'${apiBase}/health',{mode:'no-cors'}).then(function(){location.replace(to.href+location.hash)},function(){})`;
const moveOnHash = createHash('sha256').update(moveOn).digest('base64');
const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${moveOnHash}'; connect-src https:; frame-ancestors 'none'`;

/** The fingerprint breaks after 48 characters, into the same two lines as in the desktop app. */
const style = `body{font:16px/1.6 system-ui,sans-serif;max-width:46em;margin:2em auto;padding:0 1em;color:#1f2329}
h1{font-size:1.5em}li{margin:.5em 0}a{color:#0958d9}nav a{margin-right:1em}
code{display:block;max-width:48.5ch;padding:.5em;background:#f2f3f5;word-break:break-all;font-size:14px}`;

interface Facts {
  language: Language;
  /** The encrypted address of what was asked for. */
  address: string;
  fingerprint: string;
  movesOn: boolean;
}

function sendTrustPage(reply: FastifyReply, { language, address, fingerprint, movesOn }: Facts) {
  const t = translators[language];
  const others = languages.map((one) => `<a href="${trustPaths.page}?language=${one}">${languageNames[one]}</a>`);
  const systems = (['windows', 'android', 'apple'] as const).map((name) => `<li>${t(`network.page.${name}`)}</li>`);
  return reply
    .type('text/html; charset=utf-8')
    .headers({ 'content-security-policy': policy, 'cache-control': 'no-store' })
    .send(`<!doctype html><html lang="${language}"><meta name="viewport" content="width=device-width">
<title>${t('network.page.title')}</title><style>${style}</style><nav>${others.join('')}</nav>
<h1>${t('network.page.title')}</h1><p>${t('network.page.why')}</p><ol>
<li><a href="${trustPaths.certificate}">${t('network.page.download')}</a></li>
<li>${t('network.page.compare')}<code>${fingerprint}</code></li>
<li>${t('network.page.install')}<ul>${systems.join('')}</ul></li>
<li>${t('network.page.open')} <a id="go" href="${escaped(address)}">${escaped(address)}</a></li></ol>
<p>${t('network.page.tv')}</p>${movesOn ? `<script>${moveOn}</script>` : ''}</html>`);
}

/** The requests that are served without encryption too. */
export interface PlainHttpRules {
  leadsTo: (request: FastifyRequest) => boolean;
  /** Asked once the body is read. */
  admits: (request: FastifyRequest) => Promise<boolean>;
}

const isPlain = (request: FastifyRequest) => !(request.raw.socket instanceof TLSSocket);
const originOf = (request: FastifyRequest) =>
  URL.parse(`https://${request.headers.host}`)?.origin ?? 'https://localhost';

/** A program is refused and not redirected, or it would go on sending its password in the clear without anyone noticing. */
const refuse = (request: FastifyRequest, reply: FastifyReply) =>
  sendRefusal(
    request,
    reply,
    new Refusal('network.error.useHttps', { address: originOf(request) }, { code: 403 }),
    403,
  );

export function encryptPort(
  app: FastifyInstance,
  { authority, keepFresh }: Credentials,
  plainHttpRules?: PlainHttpRules,
) {
  const server = app.server as unknown as Server;
  keepFresh?.(server);
  // This is the event on which an HTTPS server begins to read HTTP.
  const endSilent = divertPlainCallers(server, (socket) => server.emit('secureConnection', socket));
  app.addHook('preClose', async () => endSilent());

  const fingerprint = authority?.fingerprint256;
  if (authority) {
    app.get<{ Querystring: { language?: string } }>(trustPaths.page, (request, reply) => {
      const language = languages.find((one) => one === request.query.language) ?? languageOf(request);
      const address = originOf(request);
      return sendTrustPage(reply, { language, address, fingerprint: authority.fingerprint256, movesOn: false });
    });
    app.get(trustPaths.certificate, (_request, reply) =>
      reply.header('content-disposition', 'attachment').type('application/x-x509-ca-cert').send(authority.toString()),
    );
  }

  const isHeldBack = (request: FastifyRequest) =>
    isPlain(request) && !Object.values<string | undefined>(trustPaths).includes(request.routeOptions.url);

  app.addHook('onRequest', (request, reply, done) => {
    if (!isHeldBack(request) || plainHttpRules?.leadsTo(request)) return done();
    if (request.method !== 'GET' || request.url.startsWith(`${apiBase}/`)) return void refuse(request, reply);
    const address = originOf(request) + (request.url.startsWith('/') ? request.url : '/');
    if (fingerprint) void sendTrustPage(reply, { language: languageOf(request), address, fingerprint, movesOn: true });
    else void reply.redirect(address, 307);
  });
  if (plainHttpRules)
    app.addHook('preHandler', async (request, reply) =>
      isHeldBack(request) && !(await plainHttpRules.admits(request)) ? refuse(request, reply) : undefined,
    );
}
