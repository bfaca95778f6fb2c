import { Select } from 'antd';
import { reporting } from '@shared/production/reporting';
import { useRead } from '@renderer/api/queries';
import type { FieldBuilder, MaybeField } from '@renderer/kit/form/fields';

/** The field that asks why, once a form has scrap. `known` is what a report already holds, which may be disabled by now. */
export function useScrapReasonField(known?: { value: string; label: string }) {
  const { data: offered = [] } = useRead(reporting.scrapReasons, {});
  const isGone = known?.value && !offered.some(({ value }) => value === known.value);
  const options = isGone ? [...offered, known] : offered;
  return (field: FieldBuilder<'scrapReason'>, scrap: unknown): MaybeField =>
    Number(scrap) > 0 && options.length > 0 && field.custom('scrapReason', <Select options={options} />);
}
