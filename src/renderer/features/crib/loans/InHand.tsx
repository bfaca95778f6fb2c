// What the users page shows of a leaver, and lets its user choose.
import { Alert, Select } from 'antd';
import { useEffect, useEffectEvent, useRef } from 'react';
import { heldKinds, leaverActions, leavers, type HeldItem, type LeaverAction } from '@shared/crib/leavers';
import { lookups } from '@shared/system/lookups';
import type { InHandChoice } from '@shared/system/users';
import { call } from '@renderer/api/call';
import { useRead } from '@renderer/api/queries';
import { Picker } from '@renderer/kit/inputs/Picker';
import { Loaded } from '@renderer/kit/Loaded';
import type { Extensions } from '@renderer/kit/module';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import type { InHandProps } from '@renderer/features/system/users/leaving';
import './in-hand.css';

type Choice = Omit<InHandChoice, 'key'>;

const leave = 'leave';

interface ChooserProps {
  name: string;
  actions: readonly LeaverAction[];
  /** Null for lines that differ. */
  choice: Choice | null | undefined;
  onChange: (choice: Choice | undefined) => void;
}

function Chooser({ name, actions, choice, onChange }: ChooserProps) {
  const t = useT();
  const options = [
    { value: leave, label: t('leaver.leave') },
    ...actions.map((value) => ({ value, label: t(leaverActions.label(value)) })),
  ];
  return (
    <div className="in-hand-choice">
      <Select<string>
        aria-label={name}
        options={options}
        placeholder={t('leaver.byLine')}
        value={choice === null ? undefined : (choice?.action ?? leave)}
        onChange={(action) => onChange(action === leave ? undefined : { action })}
      />
      {choice?.action === 'handOver' && (
        <Picker
          from={lookups.users}
          aria-label={t('leaver.colleagueFor', { item: name })}
          placeholder={t('leaver.colleague')}
          value={choice.userId}
          onChange={(userId) => onChange({ ...choice, userId: userId as number | null })}
        />
      )}
    </div>
  );
}

function Lines({ items, value, onChange }: Omit<InHandProps, 'userId'> & { items: HeldItem[] }) {
  const t = useT();
  const choices = value ?? [];
  const choiceOf = ({ key }: HeldItem) => choices.find((one) => one.key === key);

  // A line that has changed meanwhile has a new key, and is left as it is until it is chosen again.
  const dropLapsed = useEffectEvent((listed: HeldItem[]) => {
    const kept = choices.filter(({ key }) => listed.some((item) => item.key === key));
    if (kept.length < choices.length) onChange?.(kept);
  });
  useEffect(() => dropLapsed(items), [items]);

  // In the user's form it appears below the fold, where it could be missed.
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => void list.current?.scrollIntoView({ block: 'nearest' }), []);

  const suits = ({ actions }: HeldItem, choice: Choice | undefined) =>
    !choice || actions.some((one) => one === choice.action);
  function choose(some: readonly HeldItem[], choice: Choice | undefined) {
    const keys = some.filter((item) => suits(item, choice)).map(({ key }) => key);
    const others = choices.filter(({ key }) => !keys.includes(key));
    onChange?.([...others, ...(choice ? keys.map((key) => ({ ...choice, key })) : [])]);
  }

  const open = items.filter(({ actions }) => actions.length > 0);
  const latest = choices.at(-1);
  const isAlike = (item: HeldItem) =>
    choiceOf(item)?.action === latest?.action && choiceOf(item)?.userId === latest?.userId;
  const forAll = open.filter((item) => suits(item, latest)).every(isAlike) ? latest : null;

  if (items.length === 0) return <span className="muted">{t('leaver.nothing')}</span>;
  return (
    <>
      {open.length === 0 && <Alert type="warning" showIcon title={t('leaver.tellTheCrib')} />}
      <ul ref={list} className="in-hand">
        {open.length > 1 && (
          <li>
            <strong>{t('leaver.all')}</strong>
            <Chooser
              name={t('leaver.all')}
              actions={leaverActions.values.filter((action) => open.some((item) => suits(item, { action })))}
              choice={forAll}
              onChange={(choice) => choose(open, choice)}
            />
          </li>
        )}
        {items.map((item) => (
          <li key={item.key}>
            <div>
              <StatusTag choices={heldKinds} value={item.kind} /> {item.name}
              {item.quantity !== null && <b>{` × ${item.quantity}`}</b>}
              <div className="muted">{item.detail}</div>
            </div>
            {item.actions.length > 0 ? (
              <Chooser
                name={item.name}
                actions={item.actions}
                choice={choiceOf(item)}
                onChange={(choice) => choose([item], choice)}
              />
            ) : (
              <span className="muted">{t(item.claimed ? 'tool.claimed' : 'leaver.leave')}</span>
            )}
          </li>
        ))}
      </ul>
      {open.length > 0 && <div className="muted">{t('leaver.hint')}</div>}
    </>
  );
}

function Choices({ userId, value, onChange }: InHandProps) {
  return (
    <Loaded query={useRead(leavers.held, { userId })}>
      {(items) => <Lines items={items} value={value} onChange={onChange} />}
    </Loaded>
  );
}

export const inHand: Extensions['inHand'] = {
  route: leavers.held,
  holdsAny: async (userId) => (await call(leavers.held, { userId })).length > 0,
  Choices,
};
