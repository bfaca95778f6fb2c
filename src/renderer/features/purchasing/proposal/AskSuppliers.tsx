import { Button, Form } from 'antd';
import { useState } from 'react';
import { suppliers } from '@shared/catalogue/suppliers';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Dialog } from '@renderer/kit/Dialog';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useClose } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { nameOf, type Chosen } from './choices';

/** More are given one supplier together, or their own on the page. */
const mostListed = 50;

interface Props {
  lines: readonly Chosen[];
  onDraft: (lines: Chosen[]) => Promise<unknown>;
}

/** Asks who supplies the products that have nobody. One that is left empty stays in the proposal. */
export function AskSuppliers({ lines, onDraft }: Props) {
  const t = useT();
  const close = useClose();
  const [forAll, setForAll] = useState<number | null>(null);
  const [own, setOwn] = useState<Record<number, number | null>>({});
  const asked = lines.filter(({ supplierId }) => !supplierId);
  const supplierOf = ({ supplierId, productId }: Chosen) =>
    supplierId ?? (productId in own ? own[productId] : forAll) ?? null;
  const answered = lines.map((line) => ({ ...line, supplierId: supplierOf(line) }));
  const draft = {
    label: t('purchase.draft'),
    primary: true,
    disabled: answered.every(({ supplierId }) => !supplierId),
    run: () => onDraft(answered).then(close),
  };
  return (
    <Dialog
      title={t('purchase.ask.title')}
      footer={
        <div className="proposal-footer">
          <Button onClick={close}>{t('action.cancel')}</Button>
          <ActionButtons actions={[draft]} />
        </div>
      }
    >
      <p>
        {t('purchase.ask.hint')} <PageLink to="suppliers">{t('menu.suppliers')}</PageLink>
      </p>
      <Form layout="vertical" className="proposal-suppliers">
        {asked.length > 1 && (
          <Form.Item label={t('purchase.ask.all', { total: asked.length })}>
            <Picker
              from={suppliers.options}
              aria-label={t('purchase.ask.all', { total: asked.length })}
              value={forAll}
              onChange={(id) => setForAll(id as number | null)}
            />
          </Form.Item>
        )}
        {asked.slice(0, mostListed).map((line) => (
          <Form.Item key={line.productId} label={nameOf(line.row)}>
            <Picker
              from={suppliers.options}
              aria-label={nameOf(line.row)}
              value={supplierOf(line)}
              onChange={(id) => setOwn({ ...own, [line.productId]: id as number | null })}
            />
          </Form.Item>
        ))}
      </Form>
    </Dialog>
  );
}
