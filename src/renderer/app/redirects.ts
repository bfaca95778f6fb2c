/** Only a path inside the app is followed, so that a link cannot send someone elsewhere after signing in. */
export function redirectTarget(search: string): string {
  const url = URL.parse(new URLSearchParams(search).get('redirect') ?? '/', 'https://inside.invalid');
  if (url?.origin !== 'https://inside.invalid' || url.pathname.startsWith('//')) return '/';
  return url.pathname + url.search + url.hash;
}

export const signInPath = (from: string) => `/login?redirect=${encodeURIComponent(from)}`;
