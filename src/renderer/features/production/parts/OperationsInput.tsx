import { ArrowDownOutlined, ArrowUpOutlined, DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Flex, Form, Input } from 'antd';
import { mostOperations, operation as contract } from '@shared/production/parts';
import type { LastRuns } from '@shared/production/routing';
import { useT } from '@renderer/state/i18n';
import { OperationLine } from '../routing/OperationLine';
import type { TypedRouting } from '../routing/RoutingFields';

/** `key` tells the lines apart that have no id yet. */
type Operation = TypedRouting & { key?: number };

interface Props {
  lastRuns: LastRuns;
  id?: string;
  value?: Operation[];
  onChange?: (operations: Operation[]) => void;
}

/** A part's operations, one to a line. While there is only one, just its cycle time shows. */
export function OperationsInput({ lastRuns, id, value = [], onChange }: Props) {
  const t = useT();
  const operations: Operation[] = value.length > 0 ? value : [{ id: null, key: 0, name: t('part.onlyOperation') }];
  const isRefused = Form.Item.useStatus().status === 'error';
  const several = operations.length > 1;
  const nextKey = Math.max(...operations.map(({ key = 0 }) => key)) + 1;
  const add = () => onChange?.([...operations, { id: null, key: nextKey, name: '' }]);

  function remove(index: number) {
    const left = operations.toSpliced(index, 1);
    // The last one's name goes out of sight, where nobody could fill it in.
    const [only] = left;
    onChange?.(left.length === 1 && !only?.name.trim() ? [{ ...only, name: t('part.onlyOperation') }] : left);
  }

  return (
    <div className="routing-list">
      {operations.map((operation, index) => {
        const number = index + 1;
        const change = (changes: Partial<Operation>) =>
          onChange?.(operations.with(index, { ...operation, ...changes }));
        const move = (to: number) => () => onChange?.(operations.toSpliced(index, 1).toSpliced(to, 0, operation));
        const name = (
          <Input
            className="routing-name"
            autoComplete="off"
            prefix={<span className="muted">{number}</span>}
            aria-label={t('part.operationName', { number })}
            status={isRefused && !contract.shape.name.safeParse(operation.name).success ? 'error' : undefined}
            value={operation.name}
            onChange={({ target }) => change({ name: target.value })}
          />
        );
        const buttons = several ? (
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
          <Button type="link" size="small" onClick={add}>
            {t('part.split')}
          </Button>
        );
        return (
          <OperationLine
            key={`${operation.id} ${operation.key}`}
            id={index === 0 ? id : undefined}
            number={number}
            total={operations.length}
            name={several && name}
            buttons={buttons}
            run={lastRuns.find((run) => run.name === operation.name)}
            operation={operation}
            onChange={change}
          />
        );
      })}
      {several && (
        <div>
          <Button icon={<PlusOutlined aria-hidden />} disabled={operations.length >= mostOperations} onClick={add}>
            {t('part.addOperation')}
          </Button>
        </div>
      )}
    </div>
  );
}
