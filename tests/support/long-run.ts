/** Set by `npm run test:long`, which runs the slow tests and gives the seeded ones their full size. */
export const isLong = !!process.env.TOOLCRIB_LONG_TESTS;
