import { Link } from 'react-router-dom';
import type { View } from '@shared/system/tables';
import { useT } from '../../../state/i18n';
import { Dialog } from '../../Dialog';
import { useClose } from '../../page-context';
import { LayoutEditor } from './LayoutEditor';
import { useLayoutEditor } from './use-layout-editor';

export function LayoutDialog(props: { tableId: number; view?: View }) {
  const t = useT();
  const close = useClose();
  const editor = useLayoutEditor(props);
  const { busy, changed } = editor.draft;
  return (
    <Dialog
      title={t('columns.title')}
      width={660}
      okText={t('columns.save')}
      footer={(buttons) => (
        <div className="layout-footer">
          <Link to="/production/equaccset" onClick={() => !changed && close()}>
            {t('columns.otherLists')}
          </Link>
          {buttons}
        </div>
      )}
      confirmLoading={busy}
      onOk={async () => (!changed || (await editor.save())) && close()}
      onCancel={() => editor.leave(close)}
    >
      <LayoutEditor editor={editor} />
    </Dialog>
  );
}
