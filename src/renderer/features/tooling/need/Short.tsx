import { toolSign } from '@renderer/features/production/plans/MissingTools';
import { formatNumber } from '@renderer/kit/format';

export const Short = ({ quantity }: { quantity: number }) =>
  quantity > 0 ? (
    <b className="missing-tools">
      {toolSign} {formatNumber(quantity)}
    </b>
  ) : (
    <span className="muted">-</span>
  );
