// The certificate library needs this loaded first.
import 'reflect-metadata';
import { KeyObject, createPrivateKey, randomBytes } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';
import { ownAuthorityName } from '@shared/core/certificates';

const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const newKeys = () => crypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);

const withKey = (certificate: x509.X509Certificate, key: CryptoKey) =>
  `${certificate.toString('pem')}\n${KeyObject.from(key).export({ type: 'pkcs8', format: 'pem' }).toString()}`;

/** RFC 5280's NameConstraints with permitted DNS names, for which the library has no class. */
function onlyForNames(names: string[]) {
  const tagged = (tag: number, body: Buffer) =>
    Buffer.concat([Buffer.from(body.length < 128 ? [tag, body.length] : [tag, 0x81, body.length]), body]);
  const subtrees = names.map((name) => tagged(0x30, tagged(0x82, Buffer.from(name))));
  return new x509.Extension('2.5.29.30', false, new Uint8Array(tagged(0x30, tagged(0xa0, Buffer.concat(subtrees)))));
}

/**
 * An authority and its key, in PEM. It can vouch for no name on the internet, so a PC that trusts it risks little.
 * Its dates are fixed, since the clock may be wrong on the day that it is made.
 */
export async function issueAuthority(computer: string) {
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: [{ O: [ownAuthorityName] }, { OU: [computer] }, { CN: [`toolcrib ${randomBytes(4).toString('hex')}`] }],
    notBefore: new Date('2000-01-01'),
    notAfter: new Date('2099-12-31'),
    keys,
    signingAlgorithm: algorithm,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
      onlyForNames([...new Set(['localhost', 'local', computer])]),
    ],
  });
  return withKey(certificate, keys.privateKey);
}

/** A server's certificate and its key, in PEM. */
export async function issueForServer(authority: { cert: string; key: string }, names: string[], from: Date, to: Date) {
  const [issuer, keys] = [new x509.X509Certificate(authority.cert), await newKeys()];
  const issuerKey = new Uint8Array(createPrivateKey(authority.key).export({ type: 'pkcs8', format: 'der' }));
  const certificate = await x509.X509CertificateGenerator.create({
    subject: 'CN=toolcrib server',
    issuer: issuer.subjectName,
    notBefore: from,
    notAfter: to,
    publicKey: keys.publicKey,
    signingKey: await crypto.subtle.importKey('pkcs8', issuerKey, algorithm, false, ['sign']),
    signingAlgorithm: algorithm,
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      await x509.AuthorityKeyIdentifierExtension.create(issuer.publicKey),
      new x509.SubjectAlternativeNameExtension(
        names.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value }) as const),
      ),
    ],
  });
  return withKey(certificate, keys.privateKey);
}
