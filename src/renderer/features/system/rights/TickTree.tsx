import { Checkbox, Flex, Form, Tree, type TreeDataNode } from 'antd';
import { useMemo, useState, type Key } from 'react';
import type { ChoiceNode } from '@shared/system/menus';
import { withAncestors } from '@shared/core/tree';
import { useT } from '@renderer/state/i18n';
import { flatten, type Linkage } from './ticks';
import './rights.css';

interface Props {
  id?: string;
  label: string;
  tree: readonly ChoiceNode[];
  linkage: Linkage;
  /** The form's field that says whether the linkage is on. */
  linkedField: string;
  startOpen?: boolean;
  value?: number[] | null;
  onChange?: (ids: number[]) => void;
}

const toData = ({ id, label, children }: ChoiceNode): TreeDataNode => ({
  key: id,
  title: label,
  children: children?.map(toData),
});

/** A form's tree of check boxes, with expand-all, select-all and parent-child linkage. */
export function TickTree({ id, label, tree, linkage, linkedField, startOpen, value, onChange }: Props) {
  const t = useT();
  const form = Form.useFormInstance();
  const linked = !!Form.useWatch<boolean | undefined>(linkedField, { form, preserve: true });
  const nodes = useMemo(() => flatten(tree), [tree]);
  const data = useMemo(() => tree.map(toData), [tree]);
  const all = nodes.map((node) => node.id);
  const parents = nodes.filter(({ children }) => children?.length).map((node) => node.id);
  const [expanded, setExpanded] = useState<Key[]>(startOpen ? parents : []);

  const granted = new Set(value);
  const checked = all.filter((one) => (linked ? linkage.isFull(nodes, granted, one) : granted.has(one)));
  const touched = new Set(linked ? [...granted].flatMap((one) => withAncestors(nodes, one)) : []);
  const halfChecked = all.filter((one) => touched.has(one) && !checked.includes(one));
  const everything = all.length > 0 && all.every((one) => granted.has(one));

  function toggle(one: number) {
    const on = !checked.includes(one);
    if (linked) onChange?.(on ? linkage.tick(nodes, granted, one) : linkage.untick(nodes, granted, one));
    else onChange?.(on ? [...granted, one] : [...granted].filter((other) => other !== one));
  }

  return (
    <div id={id} className="tick-tree" role="group" aria-label={label}>
      <Flex className="tick-tree-tools" gap="4px 12px" wrap>
        <Checkbox
          checked={parents.length > 0 && parents.every((one) => expanded.includes(one))}
          onChange={({ target }) => setExpanded(target.checked ? parents : [])}
        >
          {t('role.expandAll')}
        </Checkbox>
        <Checkbox
          checked={everything}
          indeterminate={!everything && granted.size > 0}
          onChange={() => onChange?.(everything ? [] : all)}
        >
          {t('role.selectAll')}
        </Checkbox>
        <Checkbox checked={linked} onChange={({ target }) => form.setFieldValue(linkedField, target.checked)}>
          {t('role.linkage')}
        </Checkbox>
      </Flex>
      <Tree
        aria-label={label}
        checkable
        checkStrictly
        selectable={false}
        motion={false}
        treeData={data}
        checkedKeys={{ checked, halfChecked }}
        onCheck={(_keys, { node }) => toggle(node.key as number)}
        expandedKeys={expanded}
        onExpand={setExpanded}
      />
    </div>
  );
}
