import { DeleteOutlined, PictureOutlined, UploadOutlined } from '@ant-design/icons';
import { Button, Flex, Image, Spin, Upload } from 'antd';
import { useContext, useState } from 'react';
import { files, maxImageBytes, megabyte } from '@shared/core/files';
import { call } from '../../api/call';
import { ApiError } from '../../api/error';
import { useT } from '../../state/i18n';
import { HoldContext } from '../hold';
import { chooseFiles } from './choose-files';
import './image-upload.css';

interface Props {
  id?: string;
  /** The picture's address. Empty when there is none. */
  value?: string | null;
  onChange?: (url: string) => void;
  disabled?: boolean;
}

const imageTypes = ['image/jpeg', 'image/png'];
const limit = maxImageBytes / megabyte;

/** One picture, uploaded as soon as it is chosen. A failure leaves the earlier one in place. */
export function ImageUpload({ id, value, onChange, disabled }: Props) {
  const t = useT();
  const hold = useContext(HoldContext);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const failWith = (cause: string) => setProblem(t('kit.image.failed', { cause }));

  async function upload([file, ...others]: File[]) {
    if (!file || others.length > 0) return setProblem(t('kit.uploadLimit', { limit: 1 }));
    if (!imageTypes.includes(file.type)) return setProblem(t('kit.error.notAnImage'));
    if (file.size > maxImageBytes) return failWith(t('common.error.fileTooLarge', { limit }));
    setProblem(undefined);
    setBusy(true);
    try {
      const { url } = await hold(call(files.uploadImage, { file }, { quiet: true }));
      onChange?.(url);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.reply.error === 'kit.error.notAnImage') setProblem(error.message);
      else if (!error.announced) failWith(error.message);
    } finally {
      setBusy(false);
    }
  }

  function remove() {
    setProblem(undefined);
    onChange?.('');
  }

  const locked = disabled || busy;
  const chooser = { ...chooseFiles(imageTypes, upload), disabled: locked, hasControlInside: true };
  return (
    <div className="image-upload">
      <Upload {...chooser} openFileDialogOnClick={!value}>
        <div className="image-frame">
          {value ? <Image src={value} alt={t('kit.picture')} /> : <PictureOutlined aria-hidden />}
          {busy && (
            <div className="image-overlay" role="status" aria-label={t('kit.image.uploading')}>
              <Spin />
            </div>
          )}
        </div>
      </Upload>
      <Flex vertical gap={4}>
        <Flex gap={8}>
          <Upload {...chooser} id={id}>
            <Button icon={<UploadOutlined aria-hidden />} disabled={locked}>
              {t(value ? 'kit.image.replace' : 'kit.image.upload')}
            </Button>
          </Upload>
          {value && (
            <Button
              icon={<DeleteOutlined aria-hidden />}
              aria-label={t('kit.image.remove')}
              title={t('kit.image.remove')}
              disabled={locked}
              onClick={remove}
            />
          )}
        </Flex>
        <span className="image-note muted">{t('kit.image.rule', { limit })}</span>
        {problem && (
          <span role="alert" className="image-problem">
            {problem}
          </span>
        )}
      </Flex>
    </div>
  );
}
