import { toolLife } from '@shared/tooling/life';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useT } from '@renderer/state/i18n';
import type { OfProduct } from '@renderer/features/catalogue/product/ProductPage';
import { ProductCost } from '../cost/MonthlyCost';
import { lifeCells } from './cells';

export function ProductCostAndLife({ productId, ...others }: OfProduct) {
  const t = useT();
  return (
    <>
      <ProductCost productId={productId} {...others} />
      <RecordList
        title={t('toolLife.title')}
        source={toolLife.list}
        filters={{ productId }}
        all={{ to: 'toolLife' }}
        columns={['partName', 'operationName', 'measured', 'tools', 'listed']}
        cells={lifeCells(t)}
      />
    </>
  );
}
