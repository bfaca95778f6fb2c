import { DownloadOutlined, DownOutlined } from '@ant-design/icons';
import { Button, Space } from 'antd';
import type { ExportRoute } from '@shared/core/api/contracts';
import { useCan } from '../../state/account';
import { useBackend } from '../../state/backend';
import { useT } from '../../state/i18n';
import { PageDropdown } from '../PageDropdown';
import { useRunner } from '../actions/action';
import { downloadAndSave } from '../save-file';
import type { Filters } from './use-list';

interface Props {
  route: ExportRoute;
  /** The list's filters and sort. */
  selection: Filters;
  /** The keys of columns that the page leaves out. */
  omit?: readonly string[];
  /** Whether the list also has an import, which takes the file with all columns. */
  importable?: boolean;
}

/** Exports what the list shows. Its arrow offers every column instead. */
export function ExportButton({ route, selection, omit, importable }: Props) {
  const t = useT();
  const { busy, start } = useRunner();
  const chooses = useBackend().takes(route, 'columns');
  if (!useCan()(route.permission)) return null;

  const save = (columns: 'shown' | 'all') =>
    start({
      label: columns,
      run: () =>
        downloadAndSave(route, {
          ...selection,
          ...(chooses && { columns, omit: columns === 'shown' ? omit : undefined }),
        }),
    });
  const items = [
    { key: 'shown', label: t('kit.export.shown'), onClick: () => save('shown') },
    { key: 'all', label: t(importable ? 'kit.export.forImport' : 'kit.export.all'), onClick: () => save('all') },
  ];
  return (
    <Space.Compact>
      <Button icon={<DownloadOutlined aria-hidden />} loading={busy} onClick={() => save('shown')}>
        {t('action.export')}
      </Button>
      {chooses && (
        <PageDropdown placement="bottomRight" menu={{ items }}>
          <Button aria-label={t('kit.export.choose')} icon={<DownOutlined aria-hidden />} disabled={busy} />
        </PageDropdown>
      )}
    </Space.Compact>
  );
}
