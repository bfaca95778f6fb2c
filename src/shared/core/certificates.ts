/** The organization in the authority that a server makes for itself. The desktop app pins such an authority. */
export const ownAuthorityName = 'toolcrib server authority';

/** The page on trusting that authority, and its certificate. */
export const trustPaths = { page: '/trust', certificate: '/trust/toolcrib.crt' } as const;

export const tlsParts = ['certificate', 'key'] as const;
export type TlsPart = (typeof tlsParts)[number];
/** The paths of two PEM files. */
export type TlsFiles = Record<TlsPart, string>;
