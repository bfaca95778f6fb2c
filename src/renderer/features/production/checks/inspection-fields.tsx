// The part of a form that is the same for a lot and for pieces between two operations.
import { Select } from 'antd';
import { useState } from 'react';
import { dimensions } from '@shared/production/dimensions';
import { defectReasons } from '@shared/production/flow';
import { tally } from '@shared/production/tolerances';
import { dictionaryEntries } from '@shared/system/dictionaries';
import { useRead } from '@renderer/api/queries';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { byWords } from '@renderer/kit/inputs/ChoiceSelect';
import { RestInput, typedCount } from '@renderer/kit/inputs/RestInput';
import { useT } from '@renderer/state/i18n';
import { asMeasured, MeasureGrid, withValues, type Typed } from './MeasureGrid';

interface Split {
  accepted?: number;
  rework?: number;
  rejected?: number;
  defects?: string[];
  measured?: Typed;
  concession?: string | null;
}

const failed = ({ rework, rejected }: Split) => typedCount(rework) + typedCount(rejected);

/** Without `stepId`, the pieces are those of the order's last operation. */
export function useInspectionFields(awaiting: number, step: { orderId: number; stepId?: number }) {
  const t = useT();
  const reasons = useRead(dictionaryEntries, { dictType: defectReasons });
  const options = reasons.data?.map(({ dictValue, dictLabel }) => ({ value: dictValue, label: dictLabel }));
  const { data: listed } = useRead(dimensions.ofStep, step);
  const toMeasure = listed?.dimensions ?? [];
  const [acceptedTyped, setAcceptedTyped] = useState(false);
  const restOf = (split: Split) => (acceptedTyped ? undefined : Math.max(awaiting - failed(split), 0));
  const badAccepted = (split: Split) => tally(withValues(toMeasure, split.measured)).badSamples - failed(split);

  function leftOver(split: Split) {
    const left = awaiting - failed(split) - (restOf(split) ?? typedCount(split.accepted));
    if (left < 0) return t('quality.tooMany', { over: -left });
    return left > 0 ? t('quality.someLeft', { left }) : t('quality.noneLeft');
  }

  return {
    listed,
    layout: toMeasure.length > 0 ? { width: 940, shortLabels: true } : { compact: true },
    toInput: (values: Split) => ({
      accepted: restOf(values) ?? values.accepted,
      defects: failed(values) > 0 ? values.defects : [],
      measured: asMeasured(withValues(toMeasure, values.measured)),
      concession: badAccepted(values) > 0 ? values.concession : '',
    }),
    fields: (field: FieldBuilder<keyof Split | 'note'>, values: Split) => [
      toMeasure.length > 0 &&
        field.custom('measured', <MeasureGrid dimensions={toMeasure} />, { label: '', wide: true }),
      field.custom('accepted', <RestInput rest={restOf(values)} onTyped={() => setAcceptedTyped(true)} />, {
        hint: leftOver(values),
      }),
      field.number('rework', { placeholder: '0' }),
      field.number('rejected', { placeholder: '0' }),
      failed(values) > 0 &&
        field.custom(
          'defects',
          <Select mode="multiple" options={options} loading={reasons.isPending} showSearch={byWords} />,
          {
            required: true,
            hint: options?.length === 0 ? t('quality.noReasons', { type: defectReasons }) : undefined,
          },
        ),
      badAccepted(values) > 0 &&
        field.text('concession', {
          required: true,
          wide: true,
          hint: t('check.concessionHint', { count: badAccepted(values) }),
        }),
      field.note('note'),
    ],
  };
}
