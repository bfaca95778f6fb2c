import { Upload, type UploadProps } from 'antd';

/**
 * Makes antd's `Upload` hand over all that was chosen or dropped, and do nothing else.
 * Left to itself it discards extra files and those of another type without a word.
 */
export const chooseFiles = (types: readonly string[], onChoose: (files: File[]) => unknown): UploadProps => ({
  accept: { format: types.join(','), filter: () => true },
  multiple: true,
  showUploadList: false,
  beforeUpload(file, all) {
    if (file === all[0]) onChoose(all);
    return Upload.LIST_IGNORE;
  },
});
