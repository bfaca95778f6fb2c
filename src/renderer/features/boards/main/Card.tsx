import type { ReactNode } from 'react';
import { daysUntil } from '@shared/production/figures';
import { priorities, type Priority } from '@shared/production/flow';
import { dateFormat } from '@shared/core/time';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { formatNumber } from '@renderer/kit/format';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { Bar } from '../../production/orders/Bar';

interface Props {
  about: { partName: string; priority: Priority; dueDate: string };
  /** Its number, as a link. */
  code: ReactNode;
  pieces: number;
  /** Whose it is, or where it comes from. */
  detail: ReactNode;
  progress?: { percent: number; label: string };
  actions: readonly MaybeAction[];
}

export function Card({ about, code, pieces, detail, progress, actions }: Props) {
  const { partName, priority, dueDate } = about;
  const t = useT();
  const today = useToday().format(dateFormat);
  const daysLate = -daysUntil(dueDate, today);
  const thisYear = today.slice(0, 5);
  const due = t('board.due', { date: dueDate.replace(thisYear, '') });
  return (
    <article className="board-card" data-late={daysLate > 0}>
      <div>
        <h3 title={partName}>{partName}</h3>
        {priority !== 'normal' && <StatusTag choices={priorities} value={priority} />}
      </div>
      <div>
        <span>{code}</span>
        <b>{t('board.pieces', { pieces: formatNumber(pieces) })}</b>
      </div>
      {detail && <div className="muted">{detail}</div>}
      {progress && (
        <div className="muted">
          <Bar percent={progress.percent} />
          {progress.label}
        </div>
      )}
      <div className="board-card-foot">
        <span title={due} className="muted">
          {daysLate > 0 && <ColourTag colour="red">{t('productionOrder.daysLate', { days: daysLate })}</ColourTag>}
          {daysLate === 0 && <ColourTag colour="orange">{t('board.dueToday')}</ColourTag>}
          {daysLate < 0 && due}
        </span>
        <RowActions actions={actions} />
      </div>
    </article>
  );
}
