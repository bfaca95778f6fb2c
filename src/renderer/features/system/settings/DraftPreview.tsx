import { checkInput } from '@shared/core/api/check-input';
import type { Sent } from '@shared/core/api/route';
import { numberSegments } from '@shared/system/numbering';
import { useRead } from '@renderer/api/queries';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './settings.css';

type Draft = Sent<typeof numberSegments.preview>;

/** The next number if the segment being typed were saved, or why it could not be. */
export function DraftPreview({ id, draft }: { id?: string; draft: Partial<Draft> }) {
  const complete = checkInput(numberSegments.preview, draft, useAccount().factory, useT()).ok;
  const { data, error } = useRead(numberSegments.preview, draft as Draft, {
    enabled: complete,
    quiet: true,
    keepPrevious: true,
  });
  const problem = complete ? error?.message : undefined;
  return (
    <output id={id} className={problem ? 'next-number-problem' : 'next-number'}>
      {problem ?? (complete ? data : '-')}
    </output>
  );
}
