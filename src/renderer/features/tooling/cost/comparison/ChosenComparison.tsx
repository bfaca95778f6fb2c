import { PrinterOutlined } from '@ant-design/icons';
import { Alert, Empty, Form, Select } from 'antd';
import { useId, useState } from 'react';
import { productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { comparisons } from '@shared/tooling/comparison';
import { useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { idIn, useAddress } from '@renderer/kit/address';
import { byWords } from '@renderer/kit/inputs/ChoiceSelect';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { Figures } from './Figures';
import { leadOf, remarksOf, type Comparison } from './sentences';

const terms = ['yearlyPieces', 'hourlyRate'] as const;
type Typed = Partial<Record<(typeof terms)[number], number | string>>;

const isUsable = (typed: Typed, name: keyof Typed) => comparisons.get.input.shape[name].safeParse(typed[name]).success;

function Actions({ comparison }: { comparison: Comparison }) {
  const t = useT();
  const { show } = usePage();
  const { operationId, operationName, partName, verdict } = comparison;
  const [winner, loser] = comparison.sides;
  const title = `${t('comparison.title')}: ${partName} › ${operationName}`;
  const sheet = (
    <PrintDialog title={t('comparison.title')}>
      <div className="comparison-sheet">
        <h1>{title}</h1>
        <h2>{leadOf(t, comparison)}</h2>
        <p>{remarksOf(t, comparison).join(' ')}</p>
        <Figures comparison={comparison} />
      </div>
    </PrintDialog>
  );
  const adopting = { operationId, productId: winner.productId, insteadOfId: loser.productId };
  return (
    <ActionButtons
      actions={[
        verdict === 'saving' &&
          !winner.isListed &&
          command(t('comparison.adopt'), comparisons.adopt, adopting, {
            primary: true,
            success: t('comparison.adopted', { name: productTitle(winner) }),
          }),
        { label: t('action.print'), icon: <PrinterOutlined />, run: () => show(sheet) },
      ]}
    />
  );
}

export function ChosenComparison({ operationId }: { operationId: number }) {
  const t = useT();
  const id = useId();
  const { params, change } = useAddress();
  const [typed, setTyped] = useState<Typed>({});
  const usable = Object.fromEntries(terms.filter((name) => isUsable(typed, name)).map((name) => [name, typed[name]]));
  const [firstId, secondId] = [idIn(params, 'firstId'), idIn(params, 'secondId')];
  const query = useRead(
    comparisons.get,
    { operationId, firstId, secondId, ...usable },
    { keepPrevious: true, quiet: true, debounceKey: id },
  );

  function content({ products, comparison }: Received<typeof comparisons.get>) {
    if (!comparison) return <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('comparison.needsTwo')} />;
    // The boxes keep their order, although the cheaper product leads the table.
    const [a, b] = comparison.sides.map(({ productId }) => productId);
    const chosen = firstId === b ? { firstId: b, secondId: a } : { firstId: a, secondId: b };
    const options = products.map((product) => ({ value: product.productId, label: productTitle(product) }));
    return (
      <>
        <Alert
          showIcon
          type={comparison.verdict === 'saving' ? 'success' : 'info'}
          title={<strong>{leadOf(t, comparison)}</strong>}
          description={remarksOf(t, comparison).join(' ') || undefined}
          action={<Actions comparison={comparison} />}
        />
        <Form layout="vertical" className="comparison-terms">
          {(['firstId', 'secondId'] as const).map((name) => (
            <Form.Item key={name} label={t.field('comparison', name)} htmlFor={id + name}>
              <Select
                id={id + name}
                showSearch={byWords}
                value={chosen[name]}
                options={options.filter(({ value }) => value === chosen[name] || (value !== a && value !== b))}
                onChange={(value) => change({ ...chosen, [name]: value })}
              />
            </Form.Item>
          ))}
          {terms.map((name) => (
            <Form.Item
              key={name}
              label={t.field('comparison', name)}
              htmlFor={id + name}
              validateStatus={isUsable(typed, name) ? undefined : 'error'}
              help={isUsable(typed, name) ? undefined : t(`comparison.bad.${name}`)}
            >
              <NumberInput
                id={id + name}
                value={typed[name]}
                placeholder={comparison[name] ? String(comparison[name]) : undefined}
                onChange={(value) => setTyped({ ...typed, [name]: value })}
              />
            </Form.Item>
          ))}
        </Form>
        <Figures comparison={comparison} />
      </>
    );
  }
  return <Loaded query={query}>{content}</Loaded>;
}
