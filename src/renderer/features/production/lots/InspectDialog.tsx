import { Select } from 'antd';
import { useState } from 'react';
import { defectReasons } from '@shared/production/flow';
import { lotActions } from '@shared/production/lot-actions';
import type { LotRow } from '@shared/production/lot-rows';
import { dictionaryEntries } from '@shared/system/dictionary-entries';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { NumberInput, type NumberInputProps } from '@renderer/kit/inputs/NumberInput';
import { useT } from '@renderer/state/i18n';
import { LotLead } from './LotLead';
import { useShownLots } from './use-shown-lots';

interface Split {
  rework?: unknown;
  rejected?: unknown;
}

const count = (typed: unknown) => (typeof typed === 'number' ? typed : 0);
const failed = ({ rework, rejected }: Split) => count(rework) + count(rejected);

/** Shows `rest` until someone types a number of their own. */
function RestInput({
  rest,
  onTyped,
  value,
  onChange,
  ...input
}: NumberInputProps & { rest?: number; onTyped: () => void }) {
  return (
    <NumberInput
      {...input}
      value={rest ?? value}
      onChange={(typed) => {
        onTyped();
        onChange?.(typed);
      }}
    />
  );
}

export function InspectDialog({ lot: opened }: { lot: LotRow }) {
  const t = useT();
  const { asShown, remedy } = useShownLots([opened]);
  const lot = asShown(opened);
  const { awaiting, reported } = lot;
  const reasons = useRead(dictionaryEntries, { dictType: defectReasons });
  const options = reasons.data?.map(({ dictValue, dictLabel }) => ({ value: dictValue, label: dictLabel }));
  const [acceptedTyped, setAcceptedTyped] = useState(false);
  const restOf = (split: Split) => (acceptedTyped ? undefined : Math.max(awaiting - failed(split), 0));

  function tally(split: Split & { accepted?: unknown }) {
    const left = awaiting - failed(split) - (restOf(split) ?? count(split.accepted));
    if (left < 0) return t('quality.tooMany', { over: -left });
    return left > 0 ? t('quality.someLeft', { left }) : t('quality.noneLeft');
  }

  return (
    <DialogForm
      compact
      route={lotActions.inspect}
      title={t('action.inspect')}
      lead={<LotLead lot={lot} figures={t('quality.figures', { awaiting, reported })} />}
      initial={{ lotId: lot.id }}
      toInput={(values) => ({
        ...values,
        version: lot.version,
        accepted: restOf(values) ?? values.accepted,
        defects: failed(values) > 0 ? values.defects : [],
      })}
      fields={(field, values) => [
        field.custom('accepted', <RestInput rest={restOf(values)} onTyped={() => setAcceptedTyped(true)} />, {
          hint: tally(values),
        }),
        field.number('rework', { placeholder: '0' }),
        field.number('rejected', { placeholder: '0' }),
        failed(values) > 0 &&
          field.custom(
            'defects',
            <Select
              mode="multiple"
              options={options}
              loading={reasons.isPending}
              showSearch={{ optionFilterProp: 'label' }}
            />,
            {
              required: true,
              hint: options?.length === 0 ? t('quality.noReasons', { type: defectReasons }) : undefined,
            },
          ),
        field.note('note'),
      ]}
      remedy={remedy}
      success={() => t('quality.inspected', { lot: lot.lotCode })}
    />
  );
}
