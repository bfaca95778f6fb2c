import type { Translate } from '@shared/core/i18n/messages';
import type { MovementRow } from '@shared/crib/movements';
import { wears } from '@shared/stock/wear';

/** A take's wear is that of the piece which it replaced. */
export const movementWear = ({ action, wear }: Pick<MovementRow, 'action' | 'wear'>, t: Translate) =>
  wear && t(action === 'take' ? 'tool.field.replacesBroken' : wears.label(wear));
