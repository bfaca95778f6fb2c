// A part's drawings and set-up sheets where its order is shown. A part without any shows nothing.
import { Button } from 'antd';
import type { ComponentType } from 'react';
import type { Received } from '@shared/core/api/route';
import { partFileKinds, partFiles, type PartFile } from '@shared/production/part-files';
import { useRead } from '@renderer/api/queries';
import { usePage } from '@renderer/kit/page-context';
import { Added } from '@renderer/kit/record/Added';
import { useT } from '@renderer/state/i18n';
import { Dialog } from '@renderer/kit/Dialog';
import { purposeOf } from './file-texts';
import { FileIcon, FileList, isInUse, useViewer } from './FileList';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** Beside an order's drawings, or with `stepId` those of one of its operations. */
    jobPapers: ComponentType<{ orderId: number; stepId?: number }>;
  }
}

type Files = Received<typeof partFiles.ofOrder>;

/** On an order's page, up to so many get a button each. Otherwise each kind gets one, and the viewer leads to the rest. */
const mostButtons = 4;

function Buttons({ part, files, stepId }: Files & { stepId?: number }) {
  const t = useT();
  const { show } = usePage();
  const offered = files.filter((file) => isInUse(file) && (!stepId || file.stepIds.includes(stepId)));
  const open = useViewer(part, offered);
  const withList = !stepId && files.length > 0;
  if (offered.length === 0 && !withList) return null;

  const byKind = !!stepId || offered.length > mostButtons;
  const groups = [...Map.groupBy(offered, ({ kind, id }) => (byKind ? kind : id)).values()];
  const labelOf = (file: PartFile, others: number) =>
    byKind
      ? t(partFileKinds.label(file.kind)) + (others > 0 ? ` (${others + 1})` : '')
      : `${purposeOf(file, t)} · ${file.name}`;
  const showList = () =>
    show(
      <Dialog keyboard title={t('partFile.title')} width={720} footer={null}>
        <FileList part={part} files={files} />
      </Dialog>,
    );
  return (
    <div className="file-buttons" role="group" aria-label={t('partFile.title')}>
      {groups.map(
        ([file, ...others]) =>
          file && (
            <Button key={file.id} icon={<FileIcon file={file} />} title={file.name} onClick={() => open(file)}>
              {labelOf(file, others.length)}
            </Button>
          ),
      )}
      {withList && (
        <Button type="link" onClick={showList}>
          {t('partFile.allFiles', { files: files.length })}
        </Button>
      )}
    </div>
  );
}

/** With `stepId`, only what that operation needs. Without, also a list that has the withdrawn ones. */
export function OrderFiles({ orderId, stepId }: { orderId: number; stepId?: number }) {
  const { data } = useRead(partFiles.ofOrder, { id: orderId }, { quiet: true });
  return (
    <>
      {data && <Buttons {...data} stepId={stepId} />}
      <Added to="jobPapers" props={{ orderId, stepId }} />
    </>
  );
}
