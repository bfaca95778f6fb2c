import { PlusOutlined } from '@ant-design/icons';
import { createElement, useRef, useState, type ReactNode } from 'react';
import type { Route, Sent } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { ApiError } from '../../api/error';
import { submit } from '../../api/queries';
import { useCan } from '../../state/account';
import type { Capability } from '../../state/backend';
import { feedback } from '../../state/feedback';
import { translate, useT } from '../../state/i18n';
import { useConfirm } from '../use-confirm';

/** Something that a user can do, wherever its button is. */
export interface Action {
  label: string;
  run: () => unknown;
  /** The button shows only to those who hold this permission, or may call this route. */
  permission?: Capability;
  /** Asked first. `true` asks whether to delete. */
  confirm?: string | true;
  icon?: ReactNode;
  primary?: boolean;
  danger?: boolean;
  disabled?: boolean;
  /** It opens an import, so the list's export can offer a file for it. */
  imports?: boolean;
}

/** Lets a list of actions say `condition && action`. */
export type MaybeAction = Action | false | null | undefined;

/** An action that calls one route and then says that it worked. */
export const command = <R extends Route>(
  label: string,
  route: R,
  input: Sent<R>,
  more: Partial<Action> & { success?: string } = {},
): Action => ({
  label,
  permission: route.permission,
  run: () => submit(route, input).then(() => void feedback().message.success(more.success ?? translate('common.done'))),
  ...more,
});

export const addAction = (t: Translate, { permission }: Route, run: Action['run']): Action => ({
  label: t('action.add'),
  icon: createElement(PlusOutlined),
  primary: true,
  permission,
  run,
});

export const editAction = (t: Translate, { permission }: Route, run: Action['run']): Action => ({
  label: t('action.edit'),
  permission,
  run,
});

/** Deletes one row, after asking about it by name. */
export const removeAction = (t: Translate, route: Route, id: unknown, name: string) =>
  command(
    t('action.remove'),
    route,
    { ids: [id] },
    {
      danger: true,
      confirm: t('kit.deleteQuestion', { name }),
      success: t('kit.deleted'),
    },
  );

export function usePermitted(actions: readonly MaybeAction[]): Action[] {
  const can = useCan();
  return actions.filter((action): action is Action => !!action && (!action.permission || can(action.permission)));
}

const repeatClickTime = 500;

/** Runs actions for one button: it asks first if need be, is busy meanwhile, and ignores a double click. */
export function useRunner() {
  const t = useT();
  const ask = useConfirm();
  const [busy, setBusy] = useState(false);
  const last = useRef({ label: '', at: -Infinity });

  async function perform({ run }: Action) {
    const result = run();
    if (!(result instanceof Promise)) return;
    setBusy(true);
    try {
      await result;
    } catch (error) {
      // The request layer has shown it.
      if (!(error instanceof ApiError)) throw error;
    } finally {
      setBusy(false);
    }
  }

  function start(action: Action) {
    const { label, confirm, danger } = action;
    if (busy || (last.current.label === label && performance.now() - last.current.at < repeatClickTime)) return;
    last.current = { label, at: performance.now() };
    if (!confirm) return void perform(action);
    ask({
      title: confirm === true ? t('kit.sureToDelete') : confirm,
      okButtonProps: { danger },
      onOk: () => perform(action),
    });
  }

  return { busy, start };
}
