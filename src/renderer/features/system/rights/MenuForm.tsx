import { AutoComplete, Radio, Select, TreeSelect } from 'antd';
import { enabledStatuses } from '@shared/core/api/choices';
import type { Sent } from '@shared/core/api/route';
import { isLink, menus, visibilities } from '@shared/system/menus';
import { toTree, withDescendants } from '@shared/core/tree';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { menuIcons } from '@renderer/kit/icons';
import { useT } from '@renderer/state/i18n';
import { WithIcon, useMenuName, type MenuRow } from './menu-names';

type Values = Partial<Sent<typeof menus.add>>;

/** The form offers a link as a fourth type. On the wire it is a page with `isFrame`. */
const kinds = ['M', 'C', 'F', 'link'] as const;
type Kind = (typeof kinds)[number];

export const kindOf = ({ menuType, path }: MenuRow): Kind =>
  menuType !== 'F' && isLink(path ?? '') ? 'link' : menuType;

const icons = Object.keys(menuIcons).map((icon) => ({ value: icon, label: <WithIcon icon={icon} text={icon} /> }));
const byValue = { filterOption: true };

interface Props {
  /** The entry to edit. */
  entry?: MenuRow;
  /** Where a new one goes. */
  parent?: MenuRow;
  onDone: (kind: Kind) => void;
}

export function MenuForm({ entry, parent, onDone }: Props) {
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
