// The arithmetic of an order's need, in words.
import type { Translate } from '@shared/core/i18n/messages';
import { tName } from '@shared/tooling/t-numbers';
import type { NeedLine } from '@shared/tooling/tool-need';
import { formatNumber } from '@renderer/kit/format';

type Job = NeedLine['jobs'][number];

export const placeOf = ({ operation, tNumber, machineName }: Job) =>
  [operation, tName(tNumber), machineName].filter(Boolean).join(' · ');

function fromScratch(job: Job, t: Translate) {
  const { mounted, edges, piecesPerEdge, lent, measured } = job;
  const total = job.needed + job.covered;
  if (piecesPerEdge === null) return t(lent ? 'toolNeed.how.lent' : 'toolNeed.how.noLife', { total });
  const life = t(`toolNeed.how.${edges > 1 ? 'perEdge' : mounted > 1 ? 'perSet' : 'perTool'}`, {
    edges,
    life: piecesPerEdge,
  });
  return t(mounted > 1 ? 'toolNeed.how.sets' : 'toolNeed.how.single', {
    pieces: formatNumber(job.pieces),
    life: measured ? t('toolNeed.how.measured', { life }) : life,
    sets: total / mounted,
    mounted,
    total,
  });
}

export const neededWords = (job: Job, t: Translate) =>
  [
    fromScratch(job, t),
    job.covered > 0 && t('toolNeed.how.covered', { total: job.covered }),
    job.handedOn > 0 && t('toolNeed.how.handedOn', { total: job.handedOn }),
  ]
    .filter(Boolean)
    .join(t('common.separator'));
