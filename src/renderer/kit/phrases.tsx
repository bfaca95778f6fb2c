// Lines of text in which some parts are links.
import { Fragment, type ReactNode } from 'react';

/** The parts that are not empty, with `separator` between them. */
export const joined = (parts: readonly ReactNode[], separator = ' · ') =>
  parts.filter(Boolean).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && separator}
      {part}
    </Fragment>
  ));

const gap = '\uFFFC';

/** A translated sentence with `part` in it. `say` puts the text that it is given where the part belongs. */
export function sentenceWith(part: ReactNode, say: (gap: string) => string) {
  const [before, after] = say(gap).split(gap);
  return joined([before, part, after], '');
}
