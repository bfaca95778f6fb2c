import { CheckCircleFilled, ClockCircleOutlined, CloseCircleFilled } from '@ant-design/icons';
import { Alert, App, Form } from 'antd';
import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import type { Received, Route, Sent } from '@shared/core/api/route';
import { call, newKey } from '../../api/call';
import { ApiError } from '../../api/error';
import { refreshed } from '../../api/queries';
import { useAccount } from '../../state/account';
import { useBackend } from '../../state/backend';
import { useT } from '../../state/i18n';
import { Dialog } from '../Dialog';
import { FormFields, type FieldsOf } from '../form/DialogForm';
import { fieldBuilder } from '../form/fields';
import { useRouteForm, type Values } from '../form/use-route-form';
import { useClose, useUnsaved } from '../page-context';
import './bulk.css';

type Typed<R extends Route> = Partial<Sent<R>>;

/** One thing to do to each of several rows. */
export interface Bulk<Row, R extends Route> {
  label: string;
  route: R;
  /** By default every row. */
  suits?: (row: Row) => boolean;
  /** Tells a row from the others. */
  name: (row: Row) => string;
  /** What will be booked for it. */
  about?: (row: Row, typed: Typed<R>) => string;
  /** A row's own part of the input. It goes over what was typed. */
  input: (row: Row, typed: Typed<R>) => Typed<R>;
  /** Asked once, for all the rows. */
  fields?: FieldsOf<Sent<R>>;
  initial?: Typed<R>;
  /** Above the rows: what the action does, and which rows it suits. */
  lead?: ReactNode;
  /** What someone has to know of a row that was done. It keeps the dialog open. */
  remarks?: (output: Received<R>) => string[];
  primary?: boolean;
  danger?: boolean;
}

interface Outcome {
  done: boolean;
  /** The refusal, or the remarks. */
  texts: string[];
  /** An earlier try did it, with what was typed then. */
  earlier?: boolean;
}

const icons = { waiting: ClockCircleOutlined, done: CheckCircleFilled, refused: CloseCircleFilled };

function Line({ name, about, outcome }: { name: string; about?: string; outcome?: Outcome }) {
  const state = outcome ? (outcome.done ? 'done' : 'refused') : 'waiting';
  const Icon = icons[state];
  return (
    <li data-state={state}>
      <Icon aria-hidden />
      <div>
        <strong>{name}</strong> <span className="muted">{about}</span>
        {outcome?.texts.map((text) => (
          <div key={text} className="bulk-cause">
            {text}
          </div>
        ))}
      </div>
    </li>
  );
}

interface Props<Row, R extends Route> {
  bulk: Bulk<Row, R>;
  rows: readonly Row[];
  /** How many ticked rows it does not suit. */
  leftOut: number;
}

/** Lists the rows, does one after the other, and stays open to say which were refused and why. */
export function BulkDialog<Row, R extends Route>({ bulk, rows, leftOut }: Props<Row, R>) {
  const { label, route, initial = {} } = bulk;
  const t = useT();
  const id = useId();
  const close = useClose();
  const backend = useBackend();
  const { message } = App.useApp();
  const rules = useAccount().factory;
  const [typed, setTyped] = useState<Typed<R>>(initial);
  // A row keeps its key, so that trying again after a lost answer cannot do it twice.
  const [lines, setLines] = useState(() =>
    rows.map((row): { row: Row; key: string; sent?: Typed<R>; outcome?: Outcome } => ({ row, key: newKey() })),
  );
  const stopped = useRef(false);
  useEffect(() => () => void (stopped.current = true), []);

  const left = lines.filter(({ outcome }) => !outcome?.done);
  const done = lines.length - left.length;
  const inputOf = (row: Row, values: Typed<R>) => ({ ...values, ...bulk.input(row, values) }) as Sent<R>;

  async function run() {
    stopped.current = false;
    let allWell = true;
    for (const { row, key, sent: before } of left) {
      if (stopped.current) return false;
      const outcome = await call(route, inputOf(row, typed), { quiet: true, idempotencyKey: key }).then(
        (output): Outcome => ({ done: true, texts: bulk.remarks?.(output) ?? [] }),
        (error: unknown): Outcome => {
          if (!(error instanceof ApiError)) throw error;
          if (error.reply.error === 'common.error.idempotencyKeyReused')
            return { done: true, earlier: true, texts: [t('kit.bulk.doneEarlier')] };
          // Without a connection or a session, the other rows would fail alike.
          if (error.kind !== 'refused' || error.announced) stopped.current = true;
          return { done: false, texts: [Object.values(error.reply.fields ?? {})[0] ?? error.message] };
        },
      );
      allWell &&= outcome.texts.length === 0;
      const sent = outcome.earlier ? before : typed;
      setLines((all) => all.map((line) => (line.key === key ? { ...line, sent, outcome } : line)));
    }
    return allWell;
  }

  const fields = bulk.fields?.(fieldBuilder(t), typed) ?? [];
  const { form, formProps, busy, failure } = useRouteForm({
    contract: route,
    rules,
    shown: fields,
    onEdit: (): void => setTyped({ ...(form.getFieldsValue(true) as Typed<R>) }),
    // Nothing is sent while the input of any row is unsound.
    toInput(values) {
      const inputs = left.map(({ row }) => inputOf(row, values as Typed<R>) as Values);
      return inputs.find((input) => !backend.check(route, input, rules, t).ok) ?? inputs[0] ?? values;
    },
    async send() {
      const allWell = await run().finally(() => void refreshed());
      if (!allWell || lines.some(({ outcome }) => outcome?.done && outcome.texts.length > 0)) return;
      message.success(t('kit.bulk.done', { action: label, total: lines.length }));
      close();
    },
  });
  useUnsaved(busy);

  const tried = lines.some(({ outcome }) => outcome);
  const rank = ({ outcome }: (typeof lines)[number]) => (outcome?.texts.length ? 0 : outcome ? 2 : 1);
  return (
    <Dialog
      title={label}
      width={660}
      closable={!busy}
      onCancel={() => (busy ? (stopped.current = true) : close())}
      cancelText={t(busy ? 'kit.bulk.stop' : tried ? 'kit.closeSheet' : 'common.cancel')}
      okText={`${tried && !busy ? t('kit.bulk.again') : label} (${left.length})`}
      okButtonProps={{ htmlType: 'submit', form: id, danger: bulk.danger, loading: busy }}
      footer={(both, { CancelBtn }) => (left.length > 0 || busy ? both : <CancelBtn />)}
    >
      {tried ? (
        <Alert
          className="bulk-summary"
          showIcon
          type={busy ? 'info' : left.length > 0 ? 'warning' : 'success'}
          title={t(busy || left.length === 0 ? 'kit.bulk.progress' : 'kit.bulk.partly', {
            done,
            total: lines.length,
            left: left.length,
          })}
        />
      ) : (
        (bulk.lead || leftOut > 0) && (
          <div className="dialog-lead bulk-summary">
            {bulk.lead}
            {leftOut > 0 && <div className="muted">{t('kit.bulk.leftOut', { total: leftOut })}</div>}
          </div>
        )
      )}
      <ul className="bulk-rows" tabIndex={0} aria-label={t('kit.bulk.rows')}>
        {(busy ? lines : lines.toSorted((a, b) => rank(a) - rank(b))).map(({ row, key, sent, outcome }) => (
          <Line
            key={key}
            name={bulk.name(row)}
            about={bulk.about?.(row, (outcome?.done && sent) || typed)}
            outcome={outcome}
          />
        ))}
      </ul>
      <Form {...formProps} name={id} labelWrap disabled={busy} hidden={left.length === 0} initialValues={initial}>
        <FormFields route={route} fields={fields} single shortLabels />
      </Form>
      {failure && <Alert type="error" showIcon title={failure} />}
    </Dialog>
  );
}
