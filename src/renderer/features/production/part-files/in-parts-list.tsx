// How the list of parts leads to their files.
import { PaperClipOutlined } from '@ant-design/icons';
import type { ReceivedRow } from '@shared/core/api/list';
import { partFiles } from '@shared/production/part-files';
import type { parts } from '@shared/production/parts';
import type { Action } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { PartFilesDialog } from './PartFilesDialog';

type Part = ReceivedRow<typeof parts.list>;

export function usePartFiles() {
  const t = useT();
  const { show } = usePage();
  return {
    action: ({ id }: Part): Action => ({
      label: t('partFile.open'),
      permission: partFiles.ofPart,
      run: () => show(<PartFilesDialog id={id} />),
    }),
    /** The drawing number, with a clip if the part has files. */
    cell: ({ drawingNumber, fileNames }: Part) => (
      <span title={`${drawingNumber}\n${fileNames}`}>
        {drawingNumber} {fileNames && <PaperClipOutlined aria-label={t('partFile.title')} />}
      </span>
    ),
    /** A new revision of a part that has files needs its own drawing, and may take the set-up sheets. */
    afterRevisionOf: (old: Part) => (added: unknown) =>
      old.fileNames && show(<PartFilesDialog id={(added as Part).id} fromId={old.id} />),
  };
}
