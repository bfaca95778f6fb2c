import { Button, Flex, Form, Tag } from 'antd';
import { useId, useState } from 'react';
import { useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { useStrayScans } from '@renderer/kit/inputs/use-stray-scans';
import { useClose, usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import type { Take } from './planned-job';
import { purposeLookups, PurposePicker, usePlanned, type PurposeField } from './purpose-fields';
import type { CounterState, Input } from './state';

const fields = ['machineId', 'orderId'] as const;

interface ChoiceProps {
  take: Take;
  onChange: (take: Take) => void;
}

/** A scan closes it and goes to the counter, which reads a machine's or an order's code as well as a badge. */
function PurposeDialog({ take, onChange, onScan }: ChoiceProps & { onScan: (text: string) => void }) {
  const t = useT();
  const id = useId();
  const close = useClose();
  const [draft, setDraft] = useState(take);
  function keep() {
    onChange(draft);
    close();
  }
  useStrayScans(({ text }) => {
    keep();
    onScan(text);
  }, useShowing());
  return (
    <Dialog title={t('counter.purpose')} width={540} onOk={keep}>
      <Form labelCol={{ flex: '0 0 145px' }}>
        {fields.map((field) => (
          <Form.Item key={field} label={t(`field.${field}`)} htmlFor={id + field}>
            <PurposePicker
              id={id + field}
              field={field}
              take={draft}
              value={draft[field]}
              onChange={(value) => setDraft({ ...draft, [field]: value })}
            />
          </Form.Item>
        ))}
      </Form>
    </Dialog>
  );
}

function PurposeTag({ field, take, onChange, byLine }: ChoiceProps & { field: PurposeField; byLine: boolean }) {
  const t = useT();
  const id = take[field];
  const planned = usePlanned(field, take.userId && !byLine ? take : undefined);
  const named = useRead(purposeLookups[field], { ids: [id ?? 0] }, { enabled: !!id, quiet: true }).data?.[0];
  const name = id === undefined ? planned?.label : named?.label;
  return (
    name && (
      <Tag key={name} closable onClose={() => onChange({ ...take, [field]: null })}>
        {t(field === 'machineId' ? 'counter.machine' : 'counter.order', { name })}
      </Tag>
    )
  );
}

/** The machine and the order that the person's takes are booked to. */
export function Purpose({ state, send }: { state: CounterState; send: (input: Input) => void }) {
  const t = useT();
  const { show } = usePage();
  const { person, machineId, orderId } = state;
  const choice = {
    take: { userId: person?.id, machineId, orderId },
    onChange: (take: Take) => send({ ...take, kind: 'purpose' }),
  };
  // Where the lines show their own jobs, the running plan's would mislead.
  const byLine = state.lines.some(({ job, jobs }) => job ?? jobs?.offered.length);
  const onScan = (text: string) => send({ kind: 'text', text, pace: 'scanner' });
  return (
    <Flex className="counter-purpose" align="center" gap={8} wrap>
      {fields.map((field) => (
        <PurposeTag key={field} field={field} byLine={byLine} {...choice} />
      ))}
      {person && (
        <Button onClick={() => show(<PurposeDialog {...choice} onScan={onScan} />)}>{t('counter.purpose')}</Button>
      )}
    </Flex>
  );
}
