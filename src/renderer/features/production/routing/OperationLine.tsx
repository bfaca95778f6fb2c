import { DownOutlined, UpOutlined } from '@ant-design/icons';
import { Button, Form } from 'antd';
import { useState, type ReactNode } from 'react';
import type { LastRuns } from '@shared/production/routing';
import { useT } from '@renderer/state/i18n';
import {
  FigureInput,
  hasWrongDetail,
  isOutsourced,
  LastRunOffer,
  RoutingFields,
  RoutingSummary,
  type RoutingProps,
} from './RoutingFields';

interface Props extends RoutingProps {
  /** Its place, from 1, and how many operations there are. */
  number: number;
  total: number;
  /** For the box of its cycle time. */
  id?: string;
  name?: ReactNode;
  buttons?: ReactNode;
  run?: LastRuns[number];
  begun?: boolean;
  startsOpen?: boolean;
  children?: ReactNode;
}

/** An operation with its cycle time. It unfolds to the rest. */
export function OperationLine({ number, total, id, name, buttons, run, begun, startsOpen, children, ...props }: Props) {
  const t = useT();
  const [asked, setAsked] = useState(!!startsOpen);
  const { operation } = props;
  const isWrong = hasWrongDetail(operation);
  const [open, isLast] = [asked || isWrong, number === total];
  return (
    // A refusal of the whole list would turn every box red, and hide which one is wrong.
    <Form.Item noStyle validateStatus="">
      <div>
        <div className="routing-line">
          {name}
          {isOutsourced(operation) ? (
            <span className="routing-outside muted">{t('routing.outside')}</span>
          ) : (
            <FigureInput
              {...props}
              id={id}
              name="seconds"
              label={id && total === 1 ? undefined : t('part.operationSeconds', { number })}
              suffix={t('part.secondsEach')}
            />
          )}
          <Button
            type="link"
            size="small"
            iconPlacement="end"
            icon={open ? <UpOutlined aria-hidden /> : <DownOutlined aria-hidden />}
            aria-expanded={open}
            aria-label={total > 1 ? t('routing.unfoldNumber', { number }) : undefined}
            disabled={isWrong}
            onClick={() => setAsked(!open)}
          >
            {t('routing.unfold')}
          </Button>
          {buttons}
        </div>
        <LastRunOffer {...props} run={run} />
        {open ? (
          <RoutingFields {...props} isLast={isLast} begun={begun} />
        ) : (
          <RoutingSummary operation={operation} isLast={isLast} />
        )}
        {children}
      </div>
    </Form.Item>
  );
}
