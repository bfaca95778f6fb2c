import { storerooms } from '@shared/stock/storerooms';
import { lookups } from '@shared/system/lookups';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { PageLink } from '@renderer/kit/PageLink';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

const fields: ResourceFields<typeof storerooms> = () => (field) => [
  field.text('name'),
  field.picker('orgId', lookups.orgs),
  field.flag('enabled'),
  field.note('note'),
];

export default function StoreroomsPage() {
  const t = useT();
  const { user } = useAccount();
  return (
    <ResourcePage
      resource={storerooms}
      fields={fields}
      initial={{ orgId: user.deptId, enabled: true }}
      nameOf={({ name }) => name}
      cells={{
        name: ({ id, name }) => (
          <PageLink to="stores" filters={{ placeId: id }}>
            {name}
          </PageLink>
        ),
        enabled: (row) => (
          <SwitchCell
            label={row.name}
            value={row.enabled}
            route={storerooms.edit}
            input={(enabled) => ({ ...row, enabled })}
          />
        ),
      }}
      emptyHint={t('storeroom.empty')}
    />
  );
}
