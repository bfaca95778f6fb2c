// Giving a product its bins.
import { AutoComplete, Button, Descriptions, Flex, Select } from 'antd';
import { useState } from 'react';
import { bins } from '@shared/stock/bins';
import { stockLookups } from '@shared/stock/lookups';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { WithFreshData, WithStoreroom } from './WithFreshData';

function useNameOptions(storeroomId: number, typed: string) {
  const input = { storeroomId, keyword: typed.slice(0, 100) };
  const { data = [] } = useRead(bins.names, input, { enabled: storeroomId > 0, quiet: true, keepPrevious: true });
  return data.map((value) => ({ value }));
}

interface BinInputProps {
  storeroomId: number;
  productId: number;
  value: string;
  onChange: (name: string) => void;
}

/** For a line of a receipt. While it is empty, it shows where the product lives already. */
export function BinInput({ storeroomId, productId, value, onChange }: BinInputProps) {
  const t = useT();
  const { data } = useRead(bins.ofProduct, { productId }, { enabled: productId > 0, quiet: true });
  return (
    <AutoComplete
      aria-label={t('stores.field.bin')}
      style={{ width: '100%' }}
      popupMatchSelectWidth={false}
      placeholder={data?.find((placed) => placed.storeroomId === storeroomId)?.names.join(', ')}
      options={useNameOptions(storeroomId, value)}
      value={value}
      onChange={onChange}
    />
  );
}

interface NamesInputProps {
  storeroomId: number;
  id?: string;
  value?: string[];
  onChange?: (names: string[]) => void;
}

function NamesInput({ storeroomId, onChange, ...control }: NamesInputProps) {
  const [typed, setTyped] = useState('');
  return (
    <Select
      {...control}
      mode="tags"
      notFoundContent={null}
      showSearch={{ filterOption: false, onSearch: setTyped }}
      options={useNameOptions(storeroomId, typed)}
      onChange={(names: string[]) => {
        setTyped('');
        onChange?.(names);
      }}
    />
  );
}

interface PlaceProps {
  productId: number;
  /** How to name it. */
  product: string;
  storeroomId?: number;
}

/** Without a storeroom, it asks for one, and adds to the bins that the product has there. */
export function PlaceDialog({ productId, product, storeroomId }: PlaceProps) {
  const t = useT();
  const title = t('bin.place');
  return (
    <WithFreshData title={title} route={bins.ofProduct} input={{ productId }}>
      {(_, placed) => {
        const namesIn = (id?: number) => placed.find((one) => one.storeroomId === id)?.names ?? [];
        return (
          <DialogForm
            compact
            route={bins.place}
            title={title}
            lead={<strong>{product}</strong>}
            initial={{ productId, storeroomId, names: namesIn(storeroomId) }}
            toInput={({ names = [], ...values }) => ({
              ...values,
              names: storeroomId ? names : [...namesIn(values.storeroomId), ...names],
            })}
            fields={(field, values) => [
              field.picker('storeroomId', stockLookups.storerooms, { disabled: !!storeroomId }),
              field.custom('names', <NamesInput storeroomId={values.storeroomId ?? 0} />, {
                required: false,
                hint: t('bin.placeHint'),
              }),
            ]}
            success={({ created }) =>
              created.length > 0 ? t('bin.created', { names: created.join(t('common.separator')) }) : t('kit.edited')
            }
          />
        );
      }}
    </WithFreshData>
  );
}

/** For the product's page. */
export function ProductBins({ productId, product }: Omit<PlaceProps, 'storeroomId'>) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { data: placed = [] } = useRead(bins.ofProduct, { productId }, { enabled: can(bins.ofProduct), quiet: true });
  const storerooms = useRead(stockLookups.storerooms, { keyword: '' }, { enabled: can(bins.place), quiet: true }).data;
  if (placed.length === 0 && !storerooms?.length) return null;

  const dialog = (storeroomId?: number) => (
    <PlaceDialog productId={productId} product={product} storeroomId={storeroomId} />
  );
  const items = placed.map(({ storeroomId, storeroomName, names }) => ({
    key: storeroomId,
    label: storeroomName,
    children: (
      <Flex justify="space-between" align="center">
        {names.join(', ')}
        {can(bins.place) && (
          <Button type="link" size="small" onClick={() => show(dialog(storeroomId))}>
            {t('action.edit')}
          </Button>
        )}
      </Flex>
    ),
  }));
  const adding = can(bins.place) && (
    <Button size="small" onClick={() => show(<WithStoreroom title={t('bin.place')}>{dialog}</WithStoreroom>)}>
      {t('bin.place')}
    </Button>
  );
  return (
    <Panel title={t('bin.title')} extra={adding}>
      {items.length > 0 && <Descriptions bordered size="small" column={1} items={items} />}
    </Panel>
  );
}
