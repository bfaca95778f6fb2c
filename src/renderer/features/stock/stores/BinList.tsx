import { PrinterOutlined } from '@ant-design/icons';
import { App, Checkbox } from 'antd';
import { Fragment, useState } from 'react';
import { products } from '@shared/catalogue/products';
import { maxPageSize } from '@shared/core/api/list';
import { bins, mostBinProducts, type BinRow } from '@shared/stock/bins';
import { stockLookups } from '@shared/stock/lookups';
import { call } from '@renderer/api/call';
import { addAction, command, editAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { LabelsDialog } from '@renderer/kit/print/LabelsDialog';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { WithStoreroom } from './WithFreshData';

function BinDialog({ bin, storeroomId }: { bin?: BinRow; storeroomId?: number }) {
  const t = useT();
  const fitsForm = (bin?.productIds.length ?? 0) <= mostBinProducts;
  return (
    <DialogForm<typeof bins.add | typeof bins.edit>
      compact
      route={bin ? bins.edit : bins.add}
      title={t(bin ? 'kit.editTitle' : 'kit.addTitle', { subject: t('bin.title') })}
      initial={{ storeroomId, ...bin, ...(!fitsForm && { productIds: null }) }}
      fields={(field) => [
        field.picker('storeroomId', stockLookups.storerooms, { disabled: !!bin }),
        field.text('name', { hint: t(bin ? 'bin.renameHint' : 'bin.nameHint') }),
        fitsForm && field.picker('productIds', products.options, { multiple: true }),
        field.text('note'),
      ]}
      success={() => t(bin ? 'kit.edited' : 'kit.added')}
    />
  );
}

function BinProducts({ bin: { products: all, productIds, productNames } }: { bin: BinRow }) {
  const t = useT();
  if (productIds.length === 0) return <span className="muted">-</span>;
  return (
    <span title={all}>
      {productIds.map((id, index) => (
        <Fragment key={id}>
          {index > 0 && t('common.separator')}
          <RecordLink kind="product" id={id}>
            {productNames[index]}
          </RecordLink>
        </Fragment>
      ))}
    </span>
  );
}

const mostNamedOnLabel = 3;

function BinLabels({ rows }: { rows: readonly BinRow[] }) {
  const t = useT();
  const [withProducts, setWithProducts] = useState(true);
  const labels = rows.map(({ code, name, storeroomName, productNames }) => {
    const named =
      productNames.length > mostNamedOnLabel ? [t('bin.manyProducts', { total: productNames.length })] : productNames;
    return { code, heading: name, details: [...(withProducts ? named : []), storeroomName] };
  });
  const choice = (
    <Checkbox checked={withProducts} onChange={({ target }) => setWithProducts(target.checked)}>
      {t('bin.withProducts')}
    </Checkbox>
  );
  return <LabelsDialog title={t('bin.labels')} labels={labels} controls={choice} />;
}

/** The storerooms' bins, in walking order. */
export function BinList() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();
  const { searched, ready } = useColumns(bins.list);
  const list = useList(bins.list);

  const add = () =>
    show(
      <WithStoreroom title={t('bin.title')}>
        {(only) => <BinDialog storeroomId={(list.filters.storeroomId as number | undefined) ?? only} />}
      </WithStoreroom>,
    );

  async function printAll() {
    const { rows, total } = await call(bins.list, { ...list.selection, pageSize: maxPageSize });
    if (total > rows.length) return void message.warning(t('bin.tooManyLabels', { total, limit: maxPageSize }));
    show(<BinLabels rows={rows} />);
  }

  function remove(rows: readonly BinRow[]) {
    const names = rows.map(({ name }) => name).join(t('common.separator'));
    const confirm = t(rows.some(({ productIds }) => productIds.length > 0) ? 'bin.deleteUsed' : 'kit.deleteQuestion', {
      name: rows.length > 5 ? t('bin.several', { total: rows.length }) : names,
    });
    const ids = rows.map(({ id }) => id);
    return command(t('action.remove'), bins.remove, { ids }, { danger: true, confirm, success: t('kit.deleted') });
  }

  return (
    <>
      {ready && <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters} />}
      <ListPanel
        source={bins.list}
        list={list}
        exportRoute={bins.export}
        actions={[
          addAction(t, bins.add, add),
          {
            label: t('slot.labels.printAll'),
            icon: <PrinterOutlined aria-hidden />,
            disabled: list.total === 0,
            run: printAll,
          },
        ]}
        bulkActions={(ticked) => [
          { label: t('slot.labels.print'), run: () => show(<BinLabels rows={ticked} />) },
          remove(ticked),
        ]}
        rowActions={(bin) => [
          editAction(t, bins.edit, () => show(<BinDialog bin={bin} />)),
          { label: t('record.label'), run: () => show(<BinLabels rows={[bin]} />) },
          remove([bin]),
        ]}
        cells={{ products: (bin) => <BinProducts bin={bin} /> }}
        emptyHint={t('bin.empty')}
      />
    </>
  );
}
