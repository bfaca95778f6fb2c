import { partImport, parts } from '@shared/production/parts';
import { addAction, editAction, removeAction } from '@renderer/kit/actions/action';
import { formatNumber } from '@renderer/kit/format';
import { useImportAction } from '@renderer/kit/list/ImportDialog';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { useDimensionsAction } from '../checks/DimensionsDialog';
import { usePartFiles } from '../part-files/in-parts-list';
import { PartForm } from './PartForm';

export default function PartsPage() {
  const t = useT();
  const { show } = usePage();
  const files = usePartFiles();
  const listDimensions = useDimensionsAction();
  const importing = useImportAction();
  return (
    <ListPage
      source={parts.list}
      exportRoute={parts.export}
      actions={[addAction(t, parts.add, () => show(<PartForm />)), importing(partImport)]}
      cells={{
        drawingNumber: files.cell,
        name: ({ id, name, operationNames }) => (
          <span title={`${name} ${operationNames}`}>
            <PageLink to="productionOrders" filters={{ partId: id }}>
              {name}
            </PageLink>{' '}
            <small className="muted">{operationNames}</small>
          </span>
        ),
        seconds: ({ seconds }) => (seconds > 0 ? formatNumber(seconds) : <span className="muted">-</span>),
      }}
      rowActions={(part) => [
        editAction(t, parts.edit, () => show(<PartForm part={part} />)),
        files.action(part),
        {
          label: t('part.newRevision'),
          permission: parts.add.permission,
          run: () => show(<PartForm revising part={part} onDone={files.afterRevisionOf(part)} />),
        },
        listDimensions(part.id),
        removeAction(t, parts.remove, part.id, part.name),
      ]}
      emptyHint={t('part.empty')}
    />
  );
}
