import { hashPassword } from '@server/core/auth/secrets';

/** A hash names its own cost, so test users can have a cheap one. */
export const cheapCost = { N: 16, r: 1, p: 1 };

export const cheapHash = (password: string) => hashPassword(password, cheapCost);
