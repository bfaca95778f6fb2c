import { RecordLink } from '@renderer/kit/RecordLink';

export function UserName({ id, name }: { id: number | null; name: string }) {
  if (!name) return <span className="muted">-</span>;
  return (
    <RecordLink kind="person" id={id}>
      <span title={name}>{name}</span>
    </RecordLink>
  );
}
