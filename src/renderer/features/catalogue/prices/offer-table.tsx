// What the three tables of prices share: the Prices view, a supplier's page and a product's page.
import { Flex } from 'antd';
import { useState } from 'react';
import { priceImport, supplierPrices } from '@shared/catalogue/prices';
import { productTitle } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { addAction, command, type MaybeAction } from '@renderer/kit/actions/action';
import { formatUnitPrice } from '@renderer/kit/format';
import { Picker } from '@renderer/kit/inputs/Picker';
import type { Cells } from '@renderer/kit/list/DataTable';
import { ImportDialog, useImportAction } from '@renderer/kit/list/ImportDialog';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { PriceForm, type Offer } from './PriceForm';
import { historyOf } from './PriceHistory';
import { useTaxBasis } from './tax-basis';

const untaxed = ['price'] as const;
const taxed = ['net', 'tax', 'gross'] as const;
const allTaxed = [...taxed, 'taxRate'];

function PriceImport({ of }: { of?: number }) {
  const t = useT();
  const [supplierId, setSupplierId] = useState(of);
  return (
    <ImportDialog routes={priceImport} input={{ supplierId }} updates pastes>
      {(disabled) =>
        !of && (
          <Flex gap={8} align="center" component="label">
            {t('supplierPrice.forUnnamed')}
            <Picker
              from={suppliers.options}
              disabled={disabled}
              style={{ width: 280 }}
              value={supplierId}
              onChange={(id) => setSupplierId(Number(id) || undefined)}
            />
          </Flex>
        )
      }
    </ImportDialog>
  );
}

export function useOfferTable(given: { supplierId?: number; productId?: number } = {}) {
  const t = useT();
  const { show } = usePage();
  const importing = useImportAction();
  const hasTax = !!useTaxBasis()?.side;

  function rowActions(offer: Offer): MaybeAction[] {
    const { supplierId, productId, isUsual, supplierEnabled } = offer;
    const names = { name: offer.supplierName, product: productTitle(offer) };
    const pair = { supplierId, productId };
    return [
      supplierEnabled && {
        label: t('supplierPrice.change'),
        permission: supplierPrices.save.permission,
        run: () => show(<PriceForm offer={offer} />),
      },
      { label: t('supplierPrice.historyShort'), run: () => show(historyOf(offer)) },
      !isUsual &&
        supplierEnabled &&
        command(t('supplierPrice.makeUsual'), supplierPrices.makeUsual, pair, {
          confirm: t('supplierPrice.makeUsualQuestion', names),
        }),
      !isUsual &&
        command(t('action.remove'), supplierPrices.remove, pair, {
          danger: true,
          confirm: t('supplierPrice.removeQuestion', names),
        }),
    ];
  }

  const cells: Cells<Offer> = {
    // By its name alone it would be taken for a link to the supplier.
    supplierCode: ({ supplierCode }) => supplierCode,
    nextPrice: ({ nextPrice, nextFrom }) =>
      nextPrice !== null && (
        <>
          {formatUnitPrice(nextPrice)}
          <div className="muted" style={{ fontSize: 12 }}>
            {t('supplierPrice.from', { date: nextFrom ?? '' })}
          </div>
        </>
      ),
  };

  return {
    priceColumns: hasTax ? taxed : untaxed,
    omit: hasTax ? untaxed : allTaxed,
    add: { ...addAction(t, supplierPrices.save, () => show(<PriceForm {...given} />)), label: t('supplierPrice.add') },
    importing: importing(priceImport, {
      label: t('supplierPrice.import'),
      dialog: <PriceImport of={given.supplierId} />,
    }),
    rowActions,
    cells,
  };
}
