import { useNavigate } from 'react-router-dom';
import { bins } from '@shared/stock/bins';
import { storerooms } from '@shared/stock/storerooms';
import { lookups } from '@shared/system/lookups';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { addressOf, PageLink } from '@renderer/kit/PageLink';
import { useAccount } from '@renderer/state/account';
import { translate, useT } from '@renderer/state/i18n';
import { WithBins } from './WithBins';

const fields: ResourceFields<typeof storerooms> = () => (field) => [
  field.text('name'),
  field.picker('orgId', lookups.orgs),
  field.flag('enabled'),
  field.flag('selfService', { wide: true, hint: translate('storeroom.selfServiceHint') }),
  field.note('note'),
];

export default function StoreroomsPage() {
  const t = useT();
  const navigate = useNavigate();
  const { user } = useAccount();
  return (
    <WithBins label={t('storeroom.title')}>
      <ResourcePage
        resource={storerooms}
        fields={fields}
        initial={{ orgId: user.deptId, enabled: true }}
        nameOf={({ name }) => name}
        rowActions={({ id }) => [
          {
            label: t('bin.title'),
            permission: bins.list,
            run: () => void navigate(addressOf('storerooms', { view: 'bins', storeroomId: id })),
          },
        ]}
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
    </WithBins>
  );
}
