import type { ComponentType } from 'react';
import { partImport, parts } from '@shared/production/parts';
import { addAction, editAction, removeAction, type MaybeAction } from '@renderer/kit/actions/action';
import { formatNumber } from '@renderer/kit/format';
import { useImportAction } from '@renderer/kit/list/ImportDialog';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useExtensions } from '@renderer/kit/module';
import { usePage, type Show } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { Added } from '@renderer/kit/record/Added';
import { useT } from '@renderer/state/i18n';
import { useDimensionsAction } from '../checks/DimensionsDialog';
import { usePartFiles } from '../part-files/in-parts-list';
import { PartForm } from './PartForm';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** In a part's row: after its name, and among its actions. */
    partMarks: ComponentType<{ id: number }>;
    partActions: (id: number, show: Show) => MaybeAction[];
  }
}

export default function PartsPage() {
  const t = useT();
  const { show } = usePage();
  const files = usePartFiles();
  const listDimensions = useDimensionsAction();
  const importing = useImportAction();
  const added = useExtensions('partActions') ?? [];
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
            <Added to="partMarks" props={{ id }} /> <small className="muted">{operationNames}</small>
          </span>
        ),
        seconds: ({ seconds }) => (seconds > 0 ? formatNumber(seconds) : <span className="muted">-</span>),
      }}
      rowActions={(part) => [
        editAction(t, parts.edit, () => show(<PartForm part={part} />)),
        files.action(part),
        ...added.flatMap((actionsOf) => actionsOf(part.id, show)),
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
