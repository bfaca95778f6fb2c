import type { Actor } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import type { Cabinets } from './cabinets';
import type { People } from './people';
import type { Places } from './places';
import type { Random } from './random';

/** Everything that the demo's history is played with. */
export interface Stage extends People, Places {
  slots: Cabinets;
  random: Random;
  /** The present. */
  work: Work;
  /** The same transaction, at another time and in someone's name. */
  at: (now: number, actor: Actor) => Work;
}
