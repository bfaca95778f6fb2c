import { partImport, parts } from '@shared/production/parts';
import { formatNumber } from '@renderer/kit/format';
import { ResourceForm, ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { OperationsInput } from './OperationsInput';

const fields: ResourceFields<typeof parts> =
  (t) =>
  (field, { id, operations = [] }) => {
    const several = operations.length > 1;
    return [
      field.text('name'),
      field.text('material'),
      field.text('drawingNumber'),
      field.text('revision'),
      field.custom('operations', <OperationsInput />, {
        wide: true,
        label: t(several ? 'part.field.operations' : 'part.cycleTime'),
        hint: t(several && id ? 'part.operationsHint' : 'part.cycleTimeHint'),
      }),
      field.note('note'),
      field.flag('enabled', { wide: true, hint: t('part.enabledHint') }),
    ];
  };

export default function PartsPage() {
  const t = useT();
  const { show } = usePage();
  return (
    <ResourcePage
      resource={parts}
      importRoutes={partImport}
      fields={fields}
      initial={{ enabled: true }}
      nameOf={(part) => part.name}
      cells={{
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
      rowActions={({ name, drawingNumber, material, operations, note }) => [
        {
          label: t('part.newRevision'),
          permission: parts.add.permission,
          run() {
            const initial = { name, drawingNumber, material, operations, note, enabled: true };
            show(<ResourceForm resource={parts} fields={fields} initial={initial} />);
          },
        },
      ]}
      emptyHint={t('part.empty')}
    />
  );
}
