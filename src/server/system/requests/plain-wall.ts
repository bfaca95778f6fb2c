// What is served without encryption, for a TV that cannot be made to trust a certificate.
import type { FastifyRequest } from 'fastify';
import { apiBase } from '@shared/core/api/route';
import { devicePaths, deviceSession } from '@shared/system/pairing';
import type { Services } from '@server/core/context';
import type { PlainHttpRules } from '@server/core/http/encrypted-port';
import { Refusal } from '@server/core/refusal';
import { findDevice } from '../access/actors';
import { authenticate } from '../access/sessions';
import { clientOf, routesOf } from './serve';

const isPage = ({ method, url }: FastifyRequest) =>
  method === 'GET' && (url.split('?')[0] === devicePaths.screen || /^\/assets\/[\w-][\w.-]*$/.test(url));

export function plainWall(services: Services): PlainHttpRules {
  const routes = routesOf(services).filter((route) => route.plainWall);
  const routeOf = ({ method, routeOptions }: FastifyRequest) =>
    routes.find((route) => route.method === method && apiBase + route.path === routeOptions.url);

  return {
    leadsTo: (request) => isPage(request) || !!routeOf(request),

    async admits(request) {
      if (routeOf(request) === deviceSession.newCode)
        return (request.body as { kind?: unknown } | null | undefined)?.kind === 'screen';
      const { token, ip } = clientOf(request);
      if (!token || (await findDevice(services, token, ip))?.kind === 'screen') return true;
      // A token that is nobody's gets the usual answer, by which a TV knows that it is not paired.
      return authenticate(services, token, false, ip).then(
        () => false,
        (error: unknown) => error instanceof Refusal && error.details.code === 401,
      );
    },
  };
}
