// What should come back, on production's pages. Each stays away while there is nothing.
import { Alert } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import { kits, type ToolOut } from '@shared/tooling/kits';
import { useRead } from '@renderer/api/queries';
import { useT } from '@renderer/state/i18n';
import './kits.css';

interface Props {
  title: string;
  tools?: readonly ToolOut[];
  about: (tool: ToolOut) => string | null;
}

function ToolsOut({ title, tools = [], about }: Props) {
  const t = useT();
  if (tools.length === 0) return null;
  const anyDue = tools.some(({ keepFor }) => !keepFor);
  const lines = tools.map((tool) => (
    <li key={tool.id}>
      {[`${productTitle(tool)} ${tool.code ?? `× ${tool.quantity}`}`, about(tool)].filter(Boolean).join(' · ')}
      {tool.keepFor && <strong>{t('counter.traveller.keepFor', { order: tool.keepFor })}</strong>}
    </li>
  ));
  return (
    <Alert
      showIcon
      type={anyDue ? 'warning' : 'info'}
      title={anyDue ? title : t('toolKit.allKept')}
      description={<ul className="tools-out">{lines}</ul>}
    />
  );
}

export function OrderToolsOut({ id, finishing = false }: { id: number; finishing?: boolean }) {
  const t = useT();
  const { data } = useRead(kits.dueOfOrder, { id, finishing }, { quiet: true });
  return (
    <ToolsOut
      title={t('toolKit.dueOfOrder')}
      tools={data}
      about={({ holderName, machineName }) => [holderName, machineName].filter(Boolean).join(' · ')}
    />
  );
}

export function OwnToolsOut() {
  const t = useT();
  const { data } = useRead(kits.dueOfMine, {}, { quiet: true });
  return (
    !!data?.length && (
      <div className="own-tools-out">
        <ToolsOut title={t('toolKit.dueOfMine')} tools={data} about={(tool) => `${tool.orderCode} ${tool.partName}`} />
      </div>
    )
  );
}
