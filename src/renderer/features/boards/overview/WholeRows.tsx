import type { ComponentProps } from 'react';

/** A list that takes the room left in its panel, shows as many whole rows as fit, and scrolls to the rest. */
export const WholeRows = ({ className, ...list }: ComponentProps<'ol'> & { className: string }) => (
  <div className="overview-room">
    <div>
      <ol className={`overview-rows ${className}`} {...list} />
    </div>
  </div>
);
