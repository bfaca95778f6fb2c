import { Form } from 'antd';
import { createContext, useContext, useEffect, useEffectEvent, useRef, useState, type KeyboardEvent } from 'react';
import type { FieldErrors } from '@shared/core/api/check-input';
import { defaultRules, type FactoryRules } from '@shared/core/api/factory-rules';
import type { Route } from '@shared/core/api/route';
import { newKey } from '../../api/call';
import { ApiError } from '../../api/error';
import { currentBackend } from '../../state/backend';
import { useT } from '../../state/i18n';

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
}

/** The Enter that confirms pinyin belongs to the input method, not to the form. */
export function ignoreComposingEnter(event: KeyboardEvent) {
  if (event.key === 'Enter' && event.nativeEvent.isComposing) event.preventDefault();
}

/** A form's behaviour without its markup: check by the contract, send once, and put each refusal where it belongs. */
export function useRouteForm({ contract, send, toInput = (values) => values, rules = defaultRules }: Options) {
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
    const errorOf = (name: string) =>
      fields[name] ?? Object.entries(fields).find(([path]) => path.startsWith(`${name}.`))?.[1];
    const placed = names.map((name) => ({ name, errors: [errorOf(name.join('.')) ?? []].flat() }));
    form.setFields(placed);

    const first = placed.find(({ errors }) => errors.length > 0);
    // Not to the nearest edge, where the message under the field would be cut off.
    if (first) form.scrollToField(first.name, { block: 'center' });
    setFailure(first ? undefined : (Object.values(fields)[0] ?? (error?.announced ? undefined : error?.message)));
    setRefusal(error);
    setRefusedFields(Object.keys(fields));
    shownError.current = Object.values(fields)[0] ?? error?.message;
  }

  function validValues(): Values | undefined {
    const values = toInput(form.getFieldsValue(true) as Values);
    const checked = currentBackend().check(contract, values, rules, t);
    showErrors(checked.ok ? {} : checked.fields);
    return checked.ok ? values : undefined;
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
    formProps: { form, onFinish, onKeyDown: ignoreComposingEnter },
  };
}
