import { Form } from 'antd';
import { createContext, useContext, useEffect, useEffectEvent, useRef, useState, type KeyboardEvent } from 'react';
import type { FieldErrors } from '@shared/core/api/check-input';
import { defaultRules, type FactoryRules } from '@shared/core/api/factory-rules';
import type { Route } from '@shared/core/api/route';
import { withFieldLabels } from '@shared/core/i18n/messages';
import { newKey } from '../../api/call';
import { ApiError } from '../../api/error';
import { currentBackend } from '../../state/backend';
import { useT } from '../../state/i18n';
import type { MaybeField } from './fields';

/** Lets a screen that closes by itself follow each submit of its forms. The promise resolves to the refusal, if any. */
export type OnAttempt = (refusal: Promise<string | undefined>) => void;

export const AttemptContext = createContext<OnAttempt>(() => {});

export type Values = Record<string, unknown>;

interface Options {
  /** What the values must satisfy: usually the route that they go to. */
  contract: Pick<Route, 'input' | 'area'>;
  /** Sends valid values. The key stays the same until the server has answered, so trying again is safe. */
  send: (values: Values, idempotencyKey: string) => Promise<unknown>;
  /** Turns what the controls hold into the contract's input. */
  toInput?: (values: Values) => Values;
  rules?: FactoryRules;
  /** The form's fields. A message names one by its own label, if it has one. */
  shown?: readonly MaybeField[];
  onEdit?: () => void;
}

/** The Enter that confirms pinyin belongs to the input method, not to the form. */
export function ignoreComposingEnter(event: KeyboardEvent) {
  if (event.key === 'Enter' && event.nativeEvent.isComposing) event.preventDefault();
}

const errorIn = (fields: FieldErrors, name: string) =>
  fields[name] ?? Object.entries(fields).find(([path]) => path.startsWith(`${name}.`))?.[1];

/** A form's behaviour without its markup: check by the contract, send once, and put each refusal where it belongs. */
export function useRouteForm(options: Options) {
  const { contract, send, toInput = (values) => values, rules = defaultRules, shown = [], onEdit } = options;
  const t = useT();
  const [form] = Form.useForm<Values>();
  const [busy, setBusy] = useState(false);
  /** A refusal that belongs to no visible field. */
  const [failure, setFailure] = useState<string>();
  /** The server's answer to the last attempt, if it turned that down. */
  const [refusal, setRefusal] = useState<ApiError>();
  const [refusedFields, setRefusedFields] = useState<string[]>([]);
  const unanswered = useRef<{ input: string; key: string }>(undefined);
  const sending = useRef(false);
  const onAttempt = useContext(AttemptContext);
  const shownError = useRef<string>(undefined);

  function showErrors(fields: FieldErrors, error?: ApiError) {
    const names = form.getFieldsError().map(({ name }) => name);
    const placed = names.map((name) => ({ name, errors: [errorIn(fields, name.join('.')) ?? []].flat() }));
    form.setFields(placed);

    const first = placed.find(({ errors }) => errors.length > 0);
    // Not to the nearest edge, where the message under the field would be cut off.
    if (first) form.scrollToField(first.name, { block: 'center' });
    setFailure(first ? undefined : (Object.values(fields)[0] ?? (error?.announced ? undefined : error?.message)));
    setRefusal(error);
    setRefusedFields(Object.keys(fields));
    shownError.current = Object.values(fields)[0] ?? error?.message;
  }

  const labelOf = (name: string) => shown.filter((field) => !!field).find((field) => field.name === name)?.label;
  const withOwnLabels = withFieldLabels(t, (area, name) => labelOf(name) || t.field(area, name));

  function check() {
    const values = toInput(form.getFieldsValue(true) as Values);
    const checked = currentBackend().check(contract, values, rules, withOwnLabels);
    return { values, errors: checked.ok ? undefined : checked.fields };
  }

  function validValues(): Values | undefined {
    const { values, errors } = check();
    showErrors(errors ?? {});
    return errors ? undefined : values;
  }

  /**
   * A message goes when its field is edited. One of the form's own checks also goes when another field has put it right,
   * as an earlier start does for an end. No new one shows until the next attempt.
   */
  function onValuesChange(changed: Values) {
    const refused = form.getFieldsError().filter(({ errors }) => errors.length > 0);
    const remaining = refused.length > 0 && !refusal ? (check().errors ?? {}) : undefined;
    const isOutdated = (name: (string | number)[]) =>
      String(name[0]) in changed || (!!remaining && !errorIn(remaining, name.join('.')));
    form.setFields(refused.filter(({ name }) => isOutdated(name)).map(({ name }) => ({ name, errors: [] })));
    setFailure(undefined);
    onEdit?.();
  }

  // Errors follow a change of language. The server's cannot be translated here, so they go until the next attempt.
  const attempted = useRef(false);
  const translateErrors = useEffectEvent(() => void (attempted.current && validValues()));
  useEffect(() => translateErrors(), [t]);

  async function attempt() {
    attempted.current = true;
    const values = validValues();
    if (!values) return;

    const input = JSON.stringify(values);
    if (unanswered.current?.input !== input) unanswered.current = { input, key: newKey() };
    sending.current = true;
    setBusy(true);
    try {
      await send(values, unanswered.current.key);
      unanswered.current = undefined;
      attempted.current = false;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      showErrors(error.reply.fields ?? {}, error);
    } finally {
      sending.current = false;
      setBusy(false);
    }
  }

  function onFinish() {
    if (!sending.current) onAttempt(attempt().then(() => shownError.current));
  }

  const dismiss = () => showErrors({});
  return {
    form,
    busy,
    failure,
    refusal,
    refusedFields,
    dismiss,
    validValues,
    formProps: { form, onFinish, onValuesChange, onKeyDown: ignoreComposingEnter },
  };
}
