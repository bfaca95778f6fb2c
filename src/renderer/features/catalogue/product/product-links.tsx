// The sections of a product's page for its makers' barcodes and its substitutes.
import { Checkbox, Flex } from 'antd';
import { useState, type ReactNode } from 'react';
import { barcodes } from '@shared/catalogue/barcodes';
import { products, productTitle } from '@shared/catalogue/products';
import { substitutes } from '@shared/catalogue/substitutes';
import type { Route, Sent } from '@shared/core/api/route';
import { ApiError } from '@renderer/api/error';
import { submit, useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { ScanInput } from '@renderer/kit/inputs/ScanInput';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './product-links.css';

const save = <R extends Route>(route: R, input: Sent<R>) =>
  submit(route, input).catch((error: unknown) => {
    // The request layer has shown it.
    if (!(error instanceof ApiError)) throw error;
  });

interface SectionProps {
  title: string;
  items: ReactNode[];
  /** The way to add one, for whoever may. */
  children: ReactNode;
}

function Section({ title, items, children }: SectionProps) {
  if (items.length === 0 && !children) return null;
  return (
    <section className="panel product-links" aria-label={title}>
      <h2>{title}</h2>
      {items.length > 0 && <ul>{items}</ul>}
      {children}
    </section>
  );
}

export function ProductBarcodes({ productId }: { productId: number }) {
  const t = useT();
  const can = useCan();
  const [quantity, setQuantity] = useState<number | string | undefined>(1);
  const items = (useRead(barcodes.ofProduct, { productId }).data ?? []).map(({ id, code, quantity: pieces }) => (
    <li key={id}>
      <span>
        {code} <span className="muted">{`× ${pieces}`}</span>
      </span>
      <RowActions
        actions={[
          command(t('action.remove'), barcodes.detach, { id }, { confirm: t('kit.deleteQuestion', { name: code }) }),
        ]}
      />
    </li>
  ));
  return (
    <Section title={t('barcode.title')} items={items}>
      {can(barcodes.attach) && (
        <Flex gap={8} align="center">
          <span className="product-links-label">{t('barcode.field.quantity')}</span>
          <div style={{ flex: '0 0 72px' }}>
            <NumberInput aria-label={t('barcode.field.quantity')} min={1} value={quantity} onChange={setQuantity} />
          </div>
          <ScanInput
            label={t('barcode.scanToAttach')}
            onScan={(code) => save(barcodes.attach, { productId, code, quantity: Number(quantity ?? 1) })}
          />
        </Flex>
      )}
    </Section>
  );
}

export function ProductSubstitutes({ productId }: { productId: number }) {
  const t = useT();
  const can = useCan();
  const editable = can(substitutes.add);
  const items = (useRead(substitutes.ofProduct, { productId }).data ?? []).map((other) => {
    const pair = other.replaces
      ? { productId, substituteId: other.productId }
      : { productId: other.productId, substituteId: productId };
    const bothWays = other.replaces && other.isReplaced;
    return (
      <li key={other.productId}>
        <span>
          <RecordLink kind="product" id={other.productId}>
            {productTitle(other)}
          </RecordLink>
          {!bothWays && (
            <div className="muted">{t(other.replaces ? 'substitute.onlyForThis' : 'substitute.onlyForThat')}</div>
          )}
        </span>
        <Checkbox
          checked={bothWays}
          disabled={!editable}
          onChange={({ target }) => save(substitutes.add, { ...pair, bothWays: target.checked })}
        >
          {t('substitute.field.bothWays')}
        </Checkbox>
        <RowActions actions={[command(t('action.remove'), substitutes.remove, pair)]} />
      </li>
    );
  });
  return (
    <Section title={t('substitute.title')} items={items}>
      {editable && (
        <Picker
          from={products.options}
          aria-label={t('substitute.add')}
          placeholder={t('substitute.add')}
          style={{ width: '100%' }}
          value={null}
          onChange={(id) => save(substitutes.add, { productId, substituteId: Number(id) })}
        />
      )}
    </Section>
  );
}
