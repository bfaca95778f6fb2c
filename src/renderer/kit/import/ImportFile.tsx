import { CloseOutlined, FileExcelOutlined, InboxOutlined } from '@ant-design/icons';
import { Button, Upload } from 'antd';
import { importExtensions, importLimits } from '@shared/core/api/imports';
import { useT } from '../../state/i18n';
import { chooseFiles } from '../inputs/choose-files';

interface Props {
  file: File | undefined;
  disabled: boolean;
  onChoose: (files: File[]) => void;
  onRemove: () => void;
}

/** Where the workbook is chosen or dropped, and the one that was. */
export function ImportFile({ file, disabled, onChoose, onRemove }: Props) {
  const t = useT();
  return (
    <>
      <Upload.Dragger {...chooseFiles(importExtensions, onChoose)} disabled={disabled} hasControlInside={false}>
        <InboxOutlined aria-hidden className="import-icon" />
        <div>{t('kit.import.drop')}</div>
        <div className="muted">{t('kit.import.rule', { limit: importLimits.megabytes })}</div>
      </Upload.Dragger>
      {file && (
        <div className="import-file">
          <FileExcelOutlined aria-hidden />
          <span className="import-text">{file.name}</span>
          <Button
            type="text"
            size="small"
            icon={<CloseOutlined aria-hidden />}
            aria-label={t('kit.import.removeFile')}
            disabled={disabled}
            onClick={onRemove}
          />
        </div>
      )}
    </>
  );
}
