import type { ValueOf } from '@shared/core/api/choices';
import type { limitEffects, LimitKind, limitMeasures, LimitOutcome, LimitPeriod } from '@shared/tooling/limits';
import type { Defaulted, Editable, Identified, Row } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    /** `limitForm` explains the fields. Those of another kind are null, and money is in fen. */
    limitRule: Editable & {
      kind: LimitKind;
      effect: ValueOf<typeof limitEffects>;
      enabled: Defaulted<number>;
      categoryId: number | null;
      productId: number | null;
      userId: number | null;
      orgId: number | null;
      together: Defaulted<number>;
      margin: number | null;
      measure: ValueOf<typeof limitMeasures> | null;
      period: LimitPeriod | null;
      pieces: number | null;
      money: number | null;
      fromPrice: number | null;
    };
    /** One take that went beyond one rule. A stop's row becomes `allowed`, and then `overridden` once it is booked. */
    limitEvent: Identified & {
      at: number;
      outcome: LimitOutcome;
      /** No foreign key, since the log outlives the rule. */
      ruleId: number;
      kind: LimitKind;
      /** These two are messages, as JSON. */
      rule: string;
      figures: string;
      holderId: number;
      orgId: number;
      productId: number;
      quantity: number;
      movementId: number | null;
      actorName: string;
      foremanId: number | null;
      foremanName: Defaulted<string>;
      reason: Defaulted<string>;
      allowedAt: number | null;
    };
  }
}

export type Rule = Row<'limitRule'>;

/** What a rule says, whether it is saved or not. */
export type Terms = Omit<Rule, 'id' | 'version'>;
