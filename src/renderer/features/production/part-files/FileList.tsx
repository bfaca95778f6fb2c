import { FileImageOutlined, FilePdfOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState, type ReactNode } from 'react';
import { megabyte } from '@shared/core/files';
import { partFileKinds, type FiledPart, type PartFile } from '@shared/production/part-files';
import { formatNumber } from '@renderer/kit/format';
import { onDemand } from '@renderer/kit/on-demand';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { withdrawalOf } from './file-texts';
import './part-files.css';

const FileViewer = onDemand(() => import('./FileViewer'));

export const isInUse = ({ withdrawnAt }: PartFile) => !withdrawnAt;

export const FileIcon = ({ file }: { file: PartFile }) =>
  file.type === 'pdf' ? <FilePdfOutlined aria-hidden /> : <FileImageOutlined aria-hidden />;

/** Opens a file. From one that is in use, the viewer leads to the others, but never to a withdrawn one. */
export function useViewer(part: FiledPart, files: readonly PartFile[]) {
  const { show } = usePage();
  return (file: PartFile) =>
    show(<FileViewer part={part} file={file} among={isInUse(file) ? files.filter(isInUse) : [file]} />);
}

const sizeText = (bytes: number) =>
  bytes < megabyte ? `${Math.ceil(bytes / 1024)} kB` : `${formatNumber(Math.round((10 * bytes) / megabyte) / 10)} MB`;

interface Props {
  part: FiledPart;
  files: readonly PartFile[];
  /** Beside a file that is in use. */
  actionsOf?: (file: PartFile) => ReactNode;
}

/** The files in use, and the withdrawn ones on request. */
export function FileList({ part, files, actionsOf }: Props) {
  const t = useT();
  const open = useViewer(part, files);
  const [all, setAll] = useState(false);
  const withdrawn = files.filter((file) => !isInUse(file));
  return (
    <>
      <ul className="part-files">
        {[...files.filter(isInUse), ...(all ? withdrawn : [])].map((file) => (
          <li key={file.id}>
            <FileIcon file={file} />
            <div>
              <button type="button" className="file-name" onClick={() => open(file)}>
                {file.name}
              </button>{' '}
              <StatusTag choices={partFileKinds} value={file.kind} /> {file.operationName}{' '}
              {file.operationName && !file.operationId && (
                <ColourTag colour="orange">{t('partFile.operationGone')}</ColourTag>
              )}
              <div className="muted">{[sizeText(file.size), file.addedBy, file.addedAt.slice(0, 16)].join(' · ')}</div>
              {!isInUse(file) && <div className="file-withdrawn">{withdrawalOf(file, t)}</div>}
            </div>
            {isInUse(file) && actionsOf?.(file)}
          </li>
        ))}
      </ul>
      {withdrawn.length > 0 && !all && (
        <Button type="link" size="small" onClick={() => setAll(true)}>
          {t('partFile.showWithdrawn', { files: withdrawn.length })}
        </Button>
      )}
    </>
  );
}
