import type { ReactNode } from 'react';
import { recordKinds, type RecordKind } from './module';
import { addressOf, PageLink, pagePermission } from './PageLink';

export function recordTarget(kind: RecordKind, id: number) {
  const found = recordKinds().find((one) => one.kind === kind);
  if (!found) throw new Error(`No wired module has a page for a ${kind}`);
  return { to: found.to, filters: { id }, permission: found.permission ?? pagePermission(found.to) };
}

export function recordAddress(kind: RecordKind, id: number) {
  const { to, filters } = recordTarget(kind, id);
  return addressOf(to, filters);
}

interface Props {
  kind: RecordKind;
  id: number | null | undefined;
  children: ReactNode;
}

/** A record's name, which opens its page. Without an id, or the right to that page, it is plain text. */
export function RecordLink({ kind, id, children }: Props) {
  return id ? <PageLink {...recordTarget(kind, id)}>{children}</PageLink> : <>{children}</>;
}

/** The record that a row's field names: `holderName` or `holderCode` names the one in `holderId`. */
export function recordIn(row: object, field: string) {
  const role = /^(\w+)(?:Name|Code)$/.exec(field)?.[1] ?? '';
  const kind = recordKinds().find(({ roles }) => roles.includes(role))?.kind;
  const { [field]: name, [`${role}Id`]: id } = row as Record<string, unknown>;
  return kind && name && typeof id === 'number' ? { kind, id } : undefined;
}

/** A row's field, linked to the record that it names. */
export function NameIn<Row extends object>({ row, field }: { row: Row; field: keyof Row & string }) {
  const record = recordIn(row, field);
  const name = row[field] as ReactNode;
  return record ? <RecordLink {...record}>{name}</RecordLink> : name;
}
