import { Button, Flex, Input } from 'antd';
import {
  useCallback,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ChangeEvent,
  type ComponentRef,
  type KeyboardEvent,
} from 'react';
import { productTitle } from '@shared/catalogue/products';
import type { Sent } from '@shared/core/api/route';
import { counts, type CountLine } from '@shared/crib/counts';
import { ApiError } from '@renderer/api/error';
import { submit } from '@renderer/api/queries';
import { useUnsaved } from '@renderer/kit/page-context';
import { feedback } from '@renderer/state/feedback';
import { useT } from '@renderer/state/i18n';

/** Sends a typed figure, and says whether the server now has it. */
type Flush = () => Promise<boolean>;
/** Marks the sheet as holding a figure that the server has not got, until the returned function is called. */
export type HoldUnsaved = (flush: Flush) => () => void;

/** Keeps track of a sheet's unsaved figures, so that submitting or closing it can wait for them. */
export function useTypedFigures() {
  const [held, setHeld] = useState<Flush[]>([]);
  const holdUnsaved = useCallback<HoldUnsaved>((flush) => {
    setHeld((all) => [...all, flush]);
    return () => setHeld((all) => all.filter((one) => one !== flush));
  }, []);
  useUnsaved(held.length > 0);
  const saveAll = async () => (await Promise.all(held.map((flush) => flush()))).every(Boolean);
  return { holdUnsaved, saveAll, unsaved: held.length > 0 };
}

interface Props {
  line: CountLine;
  onStep: (from: HTMLInputElement, by: number) => void;
  holdUnsaved: HoldUnsaved;
}

const steps: Record<string, number> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

function readEntry(typed: string): Sent<typeof counts.enter>['counted'] | undefined {
  const text = typed.normalize('NFKC').trim();
  if (text === '') return null;
  if (text === '=') return 'matches';
  return /^\d{1,6}$/.test(text) ? Number(text) : undefined;
}

/** A line's figure. It is saved on leaving, and only if something was typed: saving notes the book quantity anew. */
export function CountInput({ line, onStep, holdUnsaved }: Props) {
  const t = useT();
  const [draft, setDraft] = useState<{ text: string; failed?: boolean }>();
  // The saved figure is shown until the list has been refetched.
  const [saved, setSaved] = useState<{ over: CountLine; counted: number | null }>();
  const unsent = useRef<string>(undefined);
  const saving = useRef(Promise.resolve());
  const input = useRef<ComponentRef<typeof Input>>(null);

  function type(text: string) {
    unsent.current = text;
    setDraft({ text });
  }

  async function send(text: string) {
    const counted = readEntry(text);
    try {
      if (counted === undefined) feedback().message.error({ key: 'notANumber', content: t('count.notANumber') });
      else {
        setSaved({ over: line, counted: (await submit(counts.enter, { id: line.id, counted })).counted });
        return setDraft((latest) => (latest?.text === text ? undefined : latest));
      }
    } catch (error) {
      // The request layer has shown it.
      if (!(error instanceof ApiError)) throw error;
    }
    unsent.current ??= text;
    setDraft((latest) => latest && { ...latest, failed: true });
  }

  function save() {
    const text = unsent.current;
    unsent.current = undefined;
    if (text !== undefined) saving.current = saving.current.then(() => send(text));
  }

  const flush = useEffectEvent(async () => {
    save();
    await saving.current;
    if (unsent.current !== undefined) input.current?.focus();
    return unsent.current === undefined;
  });
  const unsaved = !!draft;
  useEffect(() => (unsaved ? holdUnsaved(() => flush()) : undefined), [unsaved, holdUnsaved]);

  function match() {
    type('=');
    save();
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const by = event.key === '=' ? 1 : steps[event.key];
    if (!by || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (event.key === '=') match();
    else save();
    onStep(event.currentTarget, by);
  }

  const counted = saved?.over === line ? saved.counted : line.counted;

  function onChange({ target, nativeEvent }: ChangeEvent<HTMLInputElement>) {
    // When a scan is taken out of the field again, the figure that comes back has not been counted anew.
    if (nativeEvent instanceof InputEvent || target.value !== String(counted ?? '')) return type(target.value);
    unsent.current = undefined;
    setDraft(undefined);
  }

  return (
    <Flex gap={4} className="count-input">
      <Input
        ref={input}
        size="small"
        inputMode="numeric"
        autoComplete="off"
        style={{ textAlign: 'right' }}
        aria-label={`${line.position} ${productTitle(line)}`}
        status={draft?.failed ? 'error' : undefined}
        aria-invalid={draft?.failed}
        value={draft?.text ?? String(counted ?? '')}
        onChange={onChange}
        onFocus={({ target }) => target.select()}
        onBlur={save}
        onKeyDown={onKeyDown}
      />
      <Button size="small" tabIndex={-1} autoInsertSpace={false} onClick={match}>
        {t('count.result.matches')}
      </Button>
    </Flex>
  );
}
