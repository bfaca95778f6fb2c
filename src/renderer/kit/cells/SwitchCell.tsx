import { App, Switch } from 'antd';
import type { Route, Sent } from '@shared/core/api/route';
import { submit, refreshed } from '../../api/queries';
import { useCan } from '../../state/account';
import { useT } from '../../state/i18n';
import { useRunner } from '../actions/action';

/** A flag, or the system calls' status, where "0" is on. */
type State = boolean | '0' | '1';
type Opposite<Value extends State> = Value extends boolean ? boolean : '0' | '1';

interface Props<R extends Route, Value extends State> {
  /** Names the switch for a screen reader: usually the row's name. */
  label: string;
  value: Value;
  route: R;
  input: (next: Opposite<Value>) => Sent<R>;
  /** The question to ask first, if any. */
  confirm?: (turningOn: boolean) => string | undefined;
  /** Runs first. Resolving to true means that it has taken the change over, as with a dialog of its own. */
  intercept?: (turningOn: boolean) => Promise<boolean>;
}

/** A switch that calls a route. It moves only when the list shows the change, and is read-only without the permission. */
export function SwitchCell<R extends Route, Value extends State>(props: Props<R, Value>) {
  const { label, value, route, input, confirm, intercept } = props;
  const t = useT();
  const can = useCan();
  const { message } = App.useApp();
  const { busy, start } = useRunner();
  const first = useRunner();
  const on = value === true || value === '0';

  async function run() {
    const next = typeof value === 'boolean' ? !on : on ? '1' : '0';
    await submit(route, input(next as Opposite<Value>));
    message.success(t('kit.statusChanged'));
    await refreshed();
  }

  const change = () => start({ label, run, confirm: confirm?.(!on) });
  const interceptOrChange = async () => (await intercept?.(!on)) || change();

  return (
    <Switch
      aria-label={label}
      checked={on}
      loading={busy || first.busy}
      disabled={!can(route)}
      onChange={() => (intercept ? first.start({ label, run: interceptOrChange }) : change())}
    />
  );
}
