// Tells whoever enters a slip or a void that its month is closed.
import { Form, Typography } from 'antd';
import type { ReactNode } from 'react';
import { months } from '@shared/plant/months';
import { useRead } from '@renderer/api/queries';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

/** Gives, for a time in a closed month, the last closed month and the day on which it is booked instead. */
export function usePosting() {
  const closed = useRead(months.lastClosed, {}, { quiet: true }).data?.closed;
  return (time: unknown) => (closed && typeof time === 'string' && time && time < closed.endAt ? closed : undefined);
}

export function PostingNotice({ time, children }: { time: unknown; children?: ReactNode }) {
  const t = useT();
  const posting = usePosting()(time);
  if (!posting) return children;
  return (
    <Typography.Text strong role="status">
      {t('month.willBePosted', posting)}
    </Typography.Text>
  );
}

/** Under a form's `occurredAt`. Its children are the hint for any other time. */
export function PostingHint({ children }: { children?: ReactNode }) {
  const time = Form.useWatch<unknown>('occurredAt');
  return <PostingNotice time={time}>{children}</PostingNotice>;
}

/** The time at which it happened, for those who may book late. */
export function useBackdateField(hint: string) {
  const mayBackdate = useCan()('cutter:movement:backdate');
  return (field: FieldBuilder<'occurredAt'>) =>
    mayBackdate && field.dateTime('occurredAt', { hint: <PostingHint>{hint}</PostingHint> });
}
