import { useState } from 'react';
import { tName } from '@shared/tooling/t-numbers';
import { toolLines, toolListImport, toolListLookups, toolLists } from '@shared/tooling/tool-lists';
import { addAction, editAction } from '@renderer/kit/actions/action';
import { Dialog } from '@renderer/kit/Dialog';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useImportAction } from '@renderer/kit/list/ImportDialog';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { ListEditor } from './ListEditor';
import { SetupSheetDialog } from './SetupSheet';

function NewList() {
  const t = useT();
  const [partId, setPartId] = useState<number>();
  if (partId) return <ListEditor partId={partId} />;
  return (
    <Dialog keyboard title={t('toolList.whichPart')} footer={null}>
      <Picker
        aria-label={t('toolList.field.partName')}
        style={{ width: '100%' }}
        from={toolListLookups.parts}
        onChange={(id) => setPartId(typeof id === 'number' ? id : undefined)}
      />
    </Dialog>
  );
}

export default function ToolListsPage() {
  const t = useT();
  const { show } = usePage();
  const importing = useImportAction();
  return (
    <ListPage
      source={toolLines.list}
      exportRoute={toolLines.export}
      actions={[addAction(t, toolLists.save, () => show(<NewList />)), importing(toolListImport)]}
      cells={{ tNumber: ({ tNumber }) => tName(tNumber) }}
      rowActions={({ partId }) => [
        editAction(t, toolLists.save, () => show(<ListEditor partId={partId} />)),
        { label: t('toolList.sheet'), run: () => show(<SetupSheetDialog of="part" id={partId} />) },
      ]}
      emptyHint={t('toolList.empty')}
    />
  );
}
