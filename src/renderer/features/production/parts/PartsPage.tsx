import { ArrowDownOutlined, ArrowUpOutlined, DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Flex, Input } from 'antd';
import { mostOperations, partImport, parts } from '@shared/production/parts';
import { formatNumber } from '@renderer/kit/format';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { ResourceForm, ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { useDimensionsAction } from '../checks/DimensionsDialog';
import { usePartFiles } from '../part-files/in-parts-list';

/** As typed: the contract says what is wrong with it. */
interface Operation {
  name: string;
  seconds?: number | string;
}

interface OperationsProps {
  id?: string;
  value?: Operation[];
  onChange?: (operations: Operation[]) => void;
}

/** A part's operations, one to a line. While there is only one, just its cycle time shows. */
function OperationsInput({ id, value = [], onChange }: OperationsProps) {
  const t = useT();
  const operations = value.length > 0 ? value : [{ name: t('part.onlyOperation') }];
  const several = operations.length > 1;
  const add = () => onChange?.([...operations, { name: '' }]);

  function remove(index: number) {
    const left = operations.toSpliced(index, 1);
    // The last one's name goes out of sight, where nobody could fill it in.
    const [only] = left;
    onChange?.(left.length === 1 && !only?.name.trim() ? [{ ...only, name: t('part.onlyOperation') }] : left);
  }

  return (
    <Flex vertical gap={8} align="start">
      {operations.map((operation, index) => {
        const number = index + 1;
        const change = (changes: Partial<Operation>) =>
          onChange?.(operations.with(index, { ...operation, ...changes }));
        const move = (to: number) => () => onChange?.(operations.toSpliced(index, 1).toSpliced(to, 0, operation));
        return (
          // oxlint-disable-next-line react/no-array-index-key -- an operation is known by its place alone
          <Flex key={index} gap={6} style={{ width: '100%' }}>
            {several && (
              <Input
                autoComplete="off"
                prefix={<span className="muted">{number}</span>}
                aria-label={t('part.operationName', { number })}
                value={operation.name}
                onChange={({ target }) => change({ name: target.value })}
              />
            )}
            <NumberInput
              id={index === 0 ? id : undefined}
              aria-label={several ? t('part.operationSeconds', { number }) : undefined}
              suffix={t('part.secondsEach')}
              style={{ flex: '0 0 120px' }}
              value={operation.seconds === 0 ? undefined : operation.seconds}
              onChange={(seconds) => change({ seconds })}
            />
            {several ? (
              <Flex flex="none">
                <Button
                  type="text"
                  icon={<ArrowUpOutlined aria-hidden />}
                  aria-label={t('part.moveUp', { number })}
                  disabled={index === 0}
                  onClick={move(index - 1)}
                />
                <Button
                  type="text"
                  icon={<ArrowDownOutlined aria-hidden />}
                  aria-label={t('part.moveDown', { number })}
                  disabled={number === operations.length}
                  onClick={move(index + 1)}
                />
                <Button
                  type="text"
                  danger
                  icon={<DeleteOutlined aria-hidden />}
                  aria-label={t('part.removeOperation', { number })}
                  onClick={() => remove(index)}
                />
              </Flex>
            ) : (
              <Button type="link" onClick={add}>
                {t('part.split')}
              </Button>
            )}
          </Flex>
        );
      })}
      {several && (
        <Button icon={<PlusOutlined aria-hidden />} disabled={operations.length >= mostOperations} onClick={add}>
          {t('part.addOperation')}
        </Button>
      )}
    </Flex>
  );
}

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
  const files = usePartFiles();
  const listDimensions = useDimensionsAction();
  return (
    <ResourcePage
      resource={parts}
      importRoutes={partImport}
      fields={fields}
      initial={{ enabled: true }}
      nameOf={(part) => part.name}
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
        files.action(part),
        {
          label: t('part.newRevision'),
          permission: parts.add.permission,
          run() {
            const { name, drawingNumber, material, operations, note } = part;
            const initial = { name, drawingNumber, material, operations, note, enabled: true };
            show(
              <ResourceForm resource={parts} fields={fields} initial={initial} onDone={files.afterRevisionOf(part)} />,
            );
          },
        },
        listDimensions(part.id),
      ]}
      emptyHint={t('part.empty')}
    />
  );
}
