import { PlusOutlined } from '@ant-design/icons';
import { Checkbox } from 'antd';
import { useState } from 'react';
import { menus, menuTypes } from '@shared/system/menus';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useBackend } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { WithIcon, useMenuName, type MenuRow } from './menu-names';
import { MenuForm, kindOf } from './MenuForm';

export default function MenusPage() {
  const t = useT();
  const filtersButtons = useBackend().takes(menus.list, 'withoutButtons');
  const nameOf = useMenuName();
  const { show } = usePage();
  // They are most of the rows, and seldom what is looked for.
  const [withButtons, setWithButtons] = useState(false);

  const form = (of: { entry?: MenuRow; parent?: MenuRow }) => () =>
    show(<MenuForm {...of} onDone={(kind) => kind === 'F' && setWithButtons(true)} />);

  function rowActions(entry: MenuRow): MaybeAction[] {
    const removal = {
      danger: true,
      confirm: t('kit.deleteQuestion', { name: nameOf(entry) }),
      success: t('kit.deleted'),
    };
    return [
      { label: t('action.edit'), permission: menus.edit.permission, run: form({ entry }) },
      ['M', 'C'].includes(kindOf(entry)) && {
        label: t('kit.addBelow'),
        permission: menus.add.permission,
        run: form({ parent: entry }),
      },
      !entry.builtIn && command(t('action.remove'), menus.remove, { ids: [entry.menuId] }, removal),
    ];
  }

  return (
    <ListPage
      source={menus.list}
      exportRoute={menus.export}
      parentKey="parentId"
      fixed={filtersButtons && !withButtons ? { withoutButtons: true } : undefined}
      actions={[
        {
          label: t('action.add'),
          icon: <PlusOutlined />,
          primary: true,
          permission: menus.add.permission,
          run: form({}),
        },
      ]}
      note={
        filtersButtons && (
          <Checkbox checked={withButtons} onChange={({ target }) => setWithButtons(target.checked)}>
            {t('menuEntry.showButtons')}
          </Checkbox>
        )
      }
      rowActions={rowActions}
      cells={{
        menuName: (entry) => <WithIcon icon={entry.icon} text={nameOf(entry)} />,
        menuType: (entry) =>
          kindOf(entry) === 'link' ? (
            <ColourTag colour="purple">{t('menuEntry.link')}</ColourTag>
          ) : (
            <StatusTag choices={menuTypes} value={entry.menuType} />
          ),
      }}
    />
  );
}
