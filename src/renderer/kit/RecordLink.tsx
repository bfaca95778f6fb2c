import { App } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { find } from '@shared/system/find';
import { call } from '../api/call';
import { useCan } from '../state/account';
import { useBackend } from '../state/backend';
import { useT } from '../state/i18n';
import { recordKinds, type RecordKind } from './module';
import { addressOf, linkPermission, PageLink } from './PageLink';

function pageFor(kind: RecordKind) {
  const found = recordKinds().find((one) => one.kind === kind);
  if (!found) throw new Error(`No wired module has a page for a ${kind}`);
  return { to: found.to, permission: linkPermission(found) };
}

export const recordTarget = (kind: RecordKind, id: number) => ({ ...pageFor(kind), filters: { id } });
export const recordAddress = (kind: RecordKind, id: number) => addressOf(pageFor(kind).to, { id });

interface Props {
  kind: RecordKind;
  id: number | null | undefined;
  children: ReactNode;
}

/** A record's name, which opens its page. Without an id, or the right to that page, it is plain text. */
export function RecordLink({ kind, id, children }: Props) {
  // Another backend may have the permission, but has no such pages.
  if (!useBackend().has(find.search) || !id) return children;
  return <PageLink {...recordTarget(kind, id)}>{children}</PageLink>;
}

/** A person's name that was stored without their id, as that of whoever approved something. It is looked up on a click. */
export function Signature({ name }: { name: string }) {
  const t = useT();
  const can = useCan();
  const navigate = useNavigate();
  const { message } = App.useApp();
  if (!name || !can(find.search) || !can(pageFor('person').permission)) return name;

  async function open() {
    const groups = await call(find.search, { text: name }).catch(() => undefined);
    // A failure has been shown.
    if (!groups) return;
    const hits = groups.flatMap((group) => (group.kind === 'person' ? group.hits : []));
    const [person, namesake] = hits.filter(({ title }) => title === name);
    if (person && !namesake) await navigate(recordAddress('person', person.id));
    else message.info(t(person ? 'find.namesakes' : 'find.nobodyNamed', { name }));
  }
  return (
    <button type="button" className="text-link" title={name} onClick={() => void open()}>
      {name}
    </button>
  );
}

/** Links a row's field to the record that it names: `holderName` or `holderCode` names the one in `holderId`. */
export function NameIn<Row extends object>({
  row,
  field,
  children,
}: {
  row: Row;
  field: keyof Row & string;
  children?: ReactNode;
}) {
  const role = /^(\w+)(?:Name|Code)$/.exec(field)?.[1] ?? '';
  const kind = recordKinds().find(({ roles }) => roles.includes(role))?.kind;
  const { [field]: name, [`${role}Id`]: id } = row as Record<string, string | number | null | undefined>;
  const shown = children ?? name;
  if (!kind || !name) return shown;
  if (kind === 'person' && id === undefined) return <Signature name={String(name)} />;
  return (
    <RecordLink kind={kind} id={Number(id)}>
      {shown}
    </RecordLink>
  );
}
