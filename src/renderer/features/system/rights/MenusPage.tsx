import { AutoComplete, Checkbox, Radio, Select, TreeSelect } from 'antd';
import { createElement } from 'react';
import { enabledStatuses } from '@shared/core/api/choices';
import type { ReceivedRow } from '@shared/core/api/list';
import type { Sent } from '@shared/core/api/route';
import { inLanguage } from '@shared/core/i18n/languages';
import { toTree, withDescendants } from '@shared/core/tree';
import { isLink, menus, menuTypes, visibilities } from '@shared/system/menus';
import { useRead } from '@renderer/api/queries';
import { addAction, editAction, removeAction, type MaybeAction } from '@renderer/kit/actions/action';
import { useAddress } from '@renderer/kit/address';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { iconNamed, menuIcons } from '@renderer/kit/icons';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useBackend } from '@renderer/state/backend';
import { useLanguage, useT } from '@renderer/state/i18n';

type MenuRow = ReceivedRow<typeof menus.list>;

function useMenuName() {
  const language = useLanguage((state) => state.language);
  return (entry: MenuRow) => inLanguage(language, entry.menuName, entry.menuNameTw, entry.menuNameEn);
}

/** An icon of "#" means none. */
const WithIcon = ({ icon, text }: { icon?: string | null; text: string }) => (
  <span title={text}>
    {icon && icon !== '#' && createElement(iconNamed(icon), { 'aria-hidden': true, style: { marginInlineEnd: 6 } })}
    {text}
  </span>
);

type Values = Partial<Sent<typeof menus.add>>;

/** The form offers a link as a fourth type. On the wire it is a page with `isFrame`. */
const kinds = ['M', 'C', 'F', 'link'] as const;
type Kind = (typeof kinds)[number];

const kindOf = ({ menuType, path }: MenuRow): Kind => (menuType !== 'F' && isLink(path ?? '') ? 'link' : menuType);

const icons = Object.keys(menuIcons).map((icon) => ({ value: icon, label: <WithIcon icon={icon} text={icon} /> }));
const byValue = { filterOption: true };

interface Props {
  /** The entry to edit. */
  entry?: MenuRow;
  /** Where a new one goes. */
  parent?: MenuRow;
  onDone: (kind: Kind) => void;
}

function MenuForm({ entry, parent, onDone }: Props) {
  const t = useT();
  const nameOf = useMenuName();
  const all = useRead(menus.list, {}).data?.rows ?? [];
  const disabled = !!entry?.builtIn;
  const inUse = all.flatMap(({ builtIn, perms }) => (builtIn && perms ? [perms] : []));
  const permissions = [...new Set(inUse)].sort().map((value) => ({ value }));

  function parents(kind: Kind) {
    const links = all.map(({ menuId, parentId }) => ({ id: menuId, parentId }));
    const below = entry ? withDescendants(links, entry.menuId) : [];
    const holders: Kind[] = kind === 'F' ? ['M', 'C'] : ['M'];
    const nodes = all
      .filter((one) => (holders.includes(kindOf(one)) || one.menuId === entry?.parentId) && !below.includes(one.menuId))
      .map((one) => ({ value: one.menuId, title: nameOf(one), above: one.parentId }));
    const children = toTree(
      nodes,
      ({ value }) => value,
      ({ above }) => above,
    );
    return [{ value: 0, title: t('menuEntry.topLevel'), children }];
  }

  const newKind = parent ? (parent.menuType === 'C' ? 'F' : 'C') : 'M';
  const initial = {
    parentId: parent?.menuId ?? 0,
    status: '0',
    visible: '0',
    isCache: '0',
    ...entry,
    orderNum: Number(entry?.orderNum ?? 100),
    menuType: entry ? kindOf(entry) : newKind,
  };

  function toInput(values: Values): Values {
    const kind = values.menuType as Kind;
    const stillLink = entry && kindOf(entry) === 'link' ? entry : undefined;
    const link = { menuType: stillLink?.menuType ?? 'C', isFrame: stillLink?.isFrame ?? '0' } as const;
    return { ...values, icon: values.icon ?? '', ...(kind === 'link' ? link : { isFrame: '1' }) };
  }

  const components = [...new Set(all.map(({ component }) => component))].filter(Boolean).map((value) => ({ value }));
  const types = kinds.map((value) => ({
    value,
    label: t(value === 'link' ? 'menuEntry.link' : `menuEntry.type.${value}`),
  }));
  const yesNo = [
    { value: '0', label: t('common.yes') },
    { value: '1', label: t('common.no') },
  ];

  return (
    <DialogForm<typeof menus.add>
      route={entry ? menus.edit : menus.add}
      title={t(entry ? 'kit.editTitle' : 'kit.addTitle', { subject: t('menuEntry.title') })}
      lead={disabled && t('menuEntry.builtInHint')}
      initial={initial as Values}
      toInput={toInput}
      success={() => t(entry ? 'kit.edited' : 'kit.added')}
      onDone={(saved: MenuRow | null) => saved && onDone(kindOf(saved))}
      fields={(field, values) => {
        const kind = values.menuType as Kind;
        const [isPage, isButton] = [kind === 'C', kind === 'F'];
        return [
          field.custom('menuType', <Radio.Group disabled={disabled} options={types} />, { wide: true }),
          field.custom(
            'parentId',
            <TreeSelect
              key={all.length}
              disabled={disabled}
              treeData={parents(kind)}
              treeDefaultExpandAll
              showSearch={{ treeNodeFilterProp: 'title' }}
            />,
          ),
          field.text('menuName', { hint: t('menuEntry.nameHint') }),
          field.text('menuNameTw'),
          field.text('menuNameEn'),
          field.number('orderNum'),
          !isButton && field.custom('icon', <Select allowClear showSearch options={icons} />),
          kind === 'link' && field.text('path', { label: t('menuEntry.address'), required: true, wide: true }),
          (isPage || kind === 'M') && field.text('path', { disabled, required: true }),
          isPage &&
            field.custom('component', <AutoComplete disabled={disabled} options={components} showSearch={byValue} />, {
              required: true,
            }),
          (isPage || isButton) &&
            field.custom('perms', <AutoComplete disabled={disabled} options={permissions} showSearch={byValue} />, {
              required: isButton,
            }),
          isPage && field.text('query', { hint: t('menuEntry.queryHint') }),
          isPage && field.custom('isCache', <Radio.Group options={yesNo} />),
          isPage && field.flag('affix'),
          !isButton && field.choice('visible', visibilities, { hint: t('menuEntry.visibleHint') }),
          field.choice('status', enabledStatuses, { hint: t('menuEntry.statusHint') }),
        ];
      }}
    />
  );
}

export default function MenusPage() {
  const t = useT();
  const filtersButtons = useBackend().takes(menus.list, 'withoutButtons');
  const nameOf = useMenuName();
  const { show } = usePage();
  const { params, change } = useAddress();
  // They are most of the rows, and seldom what is looked for.
  const withButtons = params.get('buttons') === 'true';
  const setWithButtons = (on: boolean) => change({ buttons: on || undefined });

  const form = (of: { entry?: MenuRow; parent?: MenuRow }) => () =>
    show(<MenuForm {...of} onDone={(kind) => kind === 'F' && setWithButtons(true)} />);

  function rowActions(entry: MenuRow): MaybeAction[] {
    return [
      editAction(t, menus.edit, form({ entry })),
      ['M', 'C'].includes(kindOf(entry)) && {
        label: t('kit.addBelow'),
        permission: menus.add.permission,
        run: form({ parent: entry }),
      },
      !entry.builtIn && removeAction(t, menus.remove, entry.menuId, nameOf(entry)),
    ];
  }

  return (
    <ListPage
      source={menus.list}
      exportRoute={menus.export}
      parentKey="parentId"
      fixed={filtersButtons && !withButtons ? { withoutButtons: true } : undefined}
      actions={[addAction(t, menus.add, form({}))]}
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
