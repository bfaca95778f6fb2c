import type { ComponentType } from 'react';
import { useParams } from 'react-router-dom';
import { enabledStatuses } from '@shared/core/api/choices';
import type { Received } from '@shared/core/api/route';
import { personHeading } from '@shared/system/people';
import { users } from '@shared/system/users';
import { isOffered } from '@shared/system/withheld';
import { call } from '@renderer/api/call';
import { useRead } from '@renderer/api/queries';
import { editAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { Added } from '@renderer/kit/record/Added';
import { Facts } from '@renderer/kit/record/Facts';
import { KeyFigures } from '@renderer/kit/record/KeyFigures';
import { RecordHeading, RecordPage, RecordSections } from '@renderer/kit/record/RecordPage';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { EditUser } from './UserForms';

declare module '@renderer/kit/module' {
  interface Extensions {
    personFigures: ComponentType<{ id: number }>;
    /** What the person has in hand, which comes before every other section. */
    personHoldings: ComponentType<{ id: number }>;
    personSections: ComponentType<{ id: number }>;
  }
}

function Heading({ person: { id, name, enabled, orgName } }: { person: Received<typeof personHeading> }) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const listed = useRead(users.list, { userId: id }, { enabled: can(users.list), quiet: true }).data?.rows[0];
  const edit = async () => show(<EditUser fetched={await call(users.get, { id })} approving={listed?.pending} />);
  return (
    <RecordHeading
      name={name}
      code={listed?.userName}
      status={!enabled && <StatusTag choices={enabledStatuses} value="1" />}
      actions={[listed && isOffered(listed, users.edit) && editAction(t, users.edit, edit)]}
    >
      <Facts
        facts={[
          [t('field.orgName'), orgName],
          [t('user.field.roleNames'), listed?.roleNames],
        ]}
      />
    </RecordHeading>
  );
}

export default function PersonPage() {
  const id = Number(useParams().id);
  return (
    <RecordPage query={useRead(personHeading, { id }, { quiet: true })} tabName={({ name }) => name} list="users">
      {(person) => (
        <>
          <Heading person={person} />
          <KeyFigures>
            <Added to="personFigures" props={{ id }} />
          </KeyFigures>
          <Added to="personHoldings" props={{ id }} />
          <RecordSections>
            <Added to="personSections" props={{ id }} />
          </RecordSections>
        </>
      )}
    </RecordPage>
  );
}
