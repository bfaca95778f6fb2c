import { DownOutlined, UpOutlined } from '@ant-design/icons';
import { Alert, App, Button, Col, Flex, Form, Row, type MessageArgsProps } from 'antd';
import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import * as z from 'zod';
import type { Received, Route, Sent } from '@shared/core/api/route';
import type { ApiError } from '../../api/error';
import { submit } from '../../api/queries';
import { useAccount } from '../../state/account';
import { useBackend } from '../../state/backend';
import { useLanguage, useT } from '../../state/i18n';
import { Dialog } from '../Dialog';
import { HoldContext, useHolds } from '../hold';
import { useClose, useUnsaved } from '../page-context';
import { useConfirm } from '../use-confirm';
import { useFirstField } from '../use-first-field';
import { fieldBuilder, type FieldBuilder, type MaybeField } from './fields';
import { useRouteForm, type Values } from './use-route-form';

interface FormFieldsProps {
  route: Route;
  fields: readonly MaybeField[];
  /** One field to a row, whatever the language. */
  single?: boolean;
  shortLabels?: boolean;
}

const labelWidths = { short: 145, long: 235 };

/** Two fields to a row in Chinese; one in English, whose labels are longer. */
export function FormFields({ route, fields, single, shortLabels }: FormFieldsProps) {
  const t = useT();
  const backend = useBackend();
  const short = useLanguage((state) => state.language !== 'en') || shortLabels;
  const labelCol = { flex: `0 0 ${short ? labelWidths.short : labelWidths.long}px` };

  function isRequired(name: string) {
    const schema = route.input.shape[name] as z.ZodType | undefined;
    return !!schema && !z.safeParse(schema, undefined).success;
  }

  return (
    <Row>
      {fields.map((field) => {
        if (!field || !(field.disabled || backend.takes(route, field.name))) return null;
        const { name, control, label, hint, wide, required } = field;
        return (
          <Col key={name} xs={24} md={short && !wide && !single ? 12 : 24}>
            <Form.Item
              name={name}
              label={label ?? t.field(route.area, name)}
              labelCol={labelCol}
              extra={hint}
              required={backend.requires(route, name) ?? required ?? isRequired(name)}
            >
              {control}
            </Form.Item>
          </Col>
        );
      })}
    </Row>
  );
}

/** They stay in the form while they are hidden, so that a refusal finds its field. */
function FoldedFields({ refused, ...props }: FormFieldsProps & { refused: readonly string[] }) {
  const t = useT();
  const [asked, setAsked] = useState(false);
  const hasRefusal = props.fields.some((field) => field && refused.includes(field.name));
  const open = asked || hasRefusal;
  const start = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const refusedItem = start.current?.querySelector('.ant-form-item-has-error');
    if (open) (refusedItem ?? start.current)?.scrollIntoView({ block: 'nearest' });
  }, [open]);
  return (
    <div ref={start}>
      <div className="dialog-more">
        <Button
          type="link"
          size="small"
          aria-expanded={open}
          disabled={hasRefusal}
          icon={open ? <UpOutlined aria-hidden /> : <DownOutlined aria-hidden />}
          onClick={() => setAsked(!asked)}
        >
          {t('kit.moreFields')}
        </Button>
      </div>
      <div hidden={!open}>
        <FormFields {...props} />
      </div>
    </div>
  );
}

/** Given the builder and what has been typed so far, so that one field can depend on another. */
export type FieldsOf<Input> = (field: FieldBuilder<keyof Input & string>, values: Partial<Input>) => MaybeField[];

interface Props<R extends Route> {
  route: R;
  title: string;
  fields: FieldsOf<Sent<R>>;
  /** Values that no field shows are sent as they are. */
  initial?: Partial<Sent<R>>;
  /** Adjusts the values before they are checked and sent. */
  toInput?: (values: Partial<Sent<R>>) => Partial<Sent<R>>;
  /** Above the fields: what the form is about. */
  lead?: ReactNode;
  /** A narrow dialog with one field to a row. */
  compact?: boolean;
  /** Its English labels are short enough for two fields to a row. */
  shortLabels?: boolean;
  /** For a field that is a table of its own. */
  width?: number;
  okText?: string;
  /** Beside OK: another use for the values, once they are valid, such as a preview. It may `close` the form. */
  otherButton?: { label: string; run: (input: Sent<R>, close: () => void) => void };
  /**
   * OK gives the valid values to `run` and not to the route, as for a preview. What it throws shows as a refusal does.
   * With `sendText`, a second button still sends them. What is typed for a question is dropped without asking.
   */
  instead?: { run: (input: Sent<R>, close: () => void) => Promise<void>; sendText?: string; isQuestion?: boolean };
  success?: (output: Received<R>, input: Sent<R>) => string | MessageArgsProps;
  onDone?: (output: Received<R>, input: Sent<R>) => void;
  /** Under a refusal: a way to remove its cause. `dismiss` takes the refusal down and keeps the form. */
  remedy?: (refusal: ApiError, dismiss: () => void, sendAgain: () => void) => ReactNode;
  /** For a `lead` that follows what is typed. */
  onEdit?: (values: Partial<Sent<R>>) => void;
}

/** A dialog that sends its fields to a route. It keeps what was typed when the server refuses. */
export function DialogForm<R extends Route>({
  route,
  title,
  fields,
  initial = {},
  toInput,
  lead,
  compact,
  shortLabels,
  width,
  okText,
  otherButton,
  instead,
  success,
  onDone,
  remedy,
  onEdit,
}: Props<R>) {
  const t = useT();
  const id = useId();
  const close = useClose();
  const { message } = App.useApp();
  const confirm = useConfirm();
  const english = useLanguage((state) => state.language === 'en');
  const [typed, setTyped] = useState<Values>();
  const { held, hold } = useHolds();
  const changed = (!!typed || held) && !instead?.isQuestion;
  const pressed = useRef<'ok' | 'send'>('ok');
  useUnsaved(changed);
  const shown = fields(fieldBuilder(t), (typed ?? initial) as Partial<Sent<R>>);

  const { form, formProps, busy, failure, refusal, refusedFields, dismiss, validValues } = useRouteForm({
    contract: route,
    rules: useAccount().factory,
    toInput: toInput as ((values: Values) => Values) | undefined,
    shown,
    onEdit(): void {
      const values = form.getFieldsValue(true) as Values;
      setTyped(values);
      onEdit?.(values as Partial<Sent<R>>);
    },
    async send(values, idempotencyKey) {
      if (instead && pressed.current === 'ok') return instead.run(values as Sent<R>, close);
      const output = await submit(route, values as Sent<R>, { quiet: true, idempotencyKey });
      message.success(success?.(output, values as Sent<R>) ?? t('common.done'));
      close();
      onDone?.(output, values as Sent<R>);
    },
  });

  useFirstField(id, 'input:enabled:not([type=file], [type=radio])');

  // A long form scrolls, and its refusal would be out of sight.
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (failure) end.current?.scrollIntoView({ block: 'nearest' });
  }, [failure]);

  const cancel = () =>
    changed
      ? confirm({
          title: t('kit.discardQuestion'),
          okText: t('kit.discard'),
          cancelText: t('kit.keepEditing'),
          onOk: close,
        })
      : close();
  function runOther() {
    const values = validValues();
    if (values) otherButton?.run(values as Sent<R>, close);
  }
  function sendDirectly() {
    pressed.current = 'send';
    form.submit();
  }
  const usual = shown.filter((field) => field && !field.folded);
  const folded = shown.filter((field) => field && field.folded);

  return (
    <Dialog
      title={title}
      width={width ?? (english && !shortLabels ? 660 : compact ? 540 : 860)}
      onCancel={cancel}
      onOk={() => (pressed.current = 'ok')}
      okText={okText}
      confirmLoading={busy}
      okButtonProps={{ htmlType: 'submit', form: id, disabled: held }}
      footer={(_, { CancelBtn, OkBtn }) => (
        <>
          <CancelBtn />
          {otherButton && <Button onClick={runOther}>{otherButton.label}</Button>}
          {instead?.sendText && <Button onClick={sendDirectly}>{instead.sendText}</Button>}
          <OkBtn />
        </>
      )}
    >
      {lead && <div className="dialog-lead">{lead}</div>}
      <Form {...formProps} name={id} labelWrap initialValues={initial}>
        <HoldContext value={hold}>
          <FormFields route={route} fields={usual} single={compact} shortLabels={shortLabels} />
          {folded.length > 0 && (
            <FoldedFields
              route={route}
              fields={folded}
              single={compact}
              shortLabels={shortLabels}
              refused={refusedFields}
            />
          )}
        </HoldContext>
      </Form>
      {failure && (
        <Flex ref={end} vertical gap={8}>
          <Alert type="error" showIcon title={failure} />
          {refusal && remedy?.(refusal, dismiss, () => form.submit())}
        </Flex>
      )}
    </Dialog>
  );
}
