// What an HTTPS port does with callers who speak plain HTTP.
import { TLSSocket, type Server } from 'node:tls';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { apiBase } from '@shared/core/api/route';
import { trustPaths } from '@shared/core/certificates';
import { languages } from '@shared/core/i18n/languages';
import { Refusal } from '../refusal';
import type { Credentials } from './own-certificate';
import { divertPlainCallers } from './plain-callers';
import { languageOf, sendRefusal } from './reply';
import { sendTrustPage } from './trust-page';

/** The requests that are served without encryption too. */
export interface PlainWay {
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

export function encryptPort(app: FastifyInstance, { authority, keepFresh }: Credentials, plainWay?: PlainWay) {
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
    if (!isHeldBack(request) || plainWay?.leadsTo(request)) return done();
    if (request.method !== 'GET' || request.url.startsWith(`${apiBase}/`)) return void refuse(request, reply);
    const address = originOf(request) + (request.url.startsWith('/') ? request.url : '/');
    if (fingerprint) void sendTrustPage(reply, { language: languageOf(request), address, fingerprint, movesOn: true });
    else void reply.redirect(address, 307);
  });
  if (plainWay)
    app.addHook('preHandler', async (request, reply) =>
      isHeldBack(request) && !(await plainWay.admits(request)) ? refuse(request, reply) : undefined,
    );
}
