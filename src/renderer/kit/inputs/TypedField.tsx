import {
  createContext,
  useContext,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentProps,
  type MouseEventHandler,
  type ReactNode,
} from 'react';
import './typed-field.css';

/** The parsed values of the boxes, or why they cannot be parsed. An empty box is an empty value. */
export type Reading = { values: string[] } | { problem: string };

interface TypingOptions {
  /** One for each box. */
  values: string[];
  read: (texts: string[]) => Reading;
  onRead: (values: string[]) => void;
}

/** Holds what is being typed into a date or time field until it is committed. Text that cannot be read stays in sight. */
export function useTyping({ values, read, onRead }: TypingOptions) {
  const [draft, setDraft] = useState<{ over: string; texts: string[]; refused?: boolean }>();
  // A value that comes from elsewhere replaces the typing.
  if (draft && draft.over !== values.join()) setDraft(undefined);
  const reading = draft && read(draft.texts);

  return {
    values,
    texts: draft?.texts,
    reading,
    refused: !!draft?.refused,
    type: (index: number, text: string) =>
      setDraft({ over: values.join(), texts: (draft?.texts ?? values).with(index, text) }),
    discard: () => setDraft(undefined),
    commit() {
      if (!draft || !reading) return;
      if ('problem' in reading) return setDraft({ ...draft, refused: true });
      setDraft(undefined);
      if (reading.values.join() !== draft.over) onRead(reading.values);
    },
  };
}

type Typing = ReturnType<typeof useTyping>;

interface Props {
  typing: Typing;
  onMouseDownCapture?: MouseEventHandler<HTMLElement>;
  children: ReactNode;
}

/** Commits the typing on Enter and on leaving, and shows beforehand how it is read. Unread text stops the form. */
export function TypedField({ typing: { texts, reading, refused, commit }, onMouseDownCapture, children }: Props) {
  const field = useRef<HTMLDivElement>(null);
  const problem = reading && 'problem' in reading ? reading.problem : '';
  const values = reading && 'values' in reading ? reading.values : [];
  // The browser then holds back any form around it, whichever way that is sent.
  useLayoutEffect(() => field.current?.querySelector('input')?.setCustomValidity(problem), [problem]);

  return (
    <div
      ref={field}
      className="typed-field"
      onMouseDownCapture={onMouseDownCapture}
      onKeyDownCapture={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && commit()}
      onBlur={({ currentTarget, relatedTarget }) => {
        if (!(relatedTarget instanceof HTMLInputElement && currentTarget.contains(relatedTarget))) commit();
      }}
      onInvalid={(event) => {
        // In place of the browser's own bubble.
        event.preventDefault();
        commit();
        event.currentTarget.querySelector('input')?.focus();
      }}
    >
      {children}
      {refused && (
        <div className="typed-note" role="alert">
          {problem}
        </div>
      )}
      {values.some(Boolean) && values.join() !== texts?.join() && (
        <div className="typed-note" role="status">
          {values.join(' ~ ')}
        </div>
      )}
    </div>
  );
}

const PickerTyping = createContext<{ typing: Typing; open: boolean; setOpen: (open: boolean) => void } | null>(null);

function Box(props: ComponentProps<'input'> & { 'date-range'?: 'start' | 'end' }) {
  const picker = useContext(PickerTyping);
  if (!picker) throw new Error('This component must be inside a TypedPicker');
  const { typing, open, setOpen } = picker;
  const index = props['date-range'] === 'end' ? 1 : 0;
  return (
    <input
      {...props}
      aria-invalid={typing.refused || props['aria-invalid']}
      value={typing.texts?.[index] ?? (open ? props.value : typing.values[index])}
      onChange={({ target }) => {
        setOpen(false);
        typing.type(index, target.value);
      }}
      onKeyDown={(event) => {
        if (event.key === 'ArrowDown') setOpen(true);
        else if (open) props.onKeyDown?.(event);
      }}
    />
  );
}

const pickerLooks = { components: { input: Box }, previewValue: false, style: { width: '100%' } } as const;

type PickerProps = typeof pickerLooks & { open: boolean; onOpenChange: (open: boolean) => void; status?: 'error' };

/**
 * antd's pickers parse one format only, and silently drop any other. So they keep the calendar, and this parses the text.
 * `children` draws the picker with the props that it is given.
 */
export function TypedPicker({ children, ...options }: TypingOptions & { children: (props: PickerProps) => ReactNode }) {
  const typing = useTyping(options);
  const [open, setOpen] = useState(false);
  return (
    <TypedField
      typing={typing}
      onMouseDownCapture={({ target }) => {
        if (target instanceof Element && target.closest('.ant-picker-dropdown, .ant-picker-clear')) typing.discard();
      }}
    >
      <PickerTyping value={{ typing, open, setOpen }}>
        {children({ ...pickerLooks, open, onOpenChange: setOpen, status: typing.refused ? 'error' : undefined })}
      </PickerTyping>
    </TypedField>
  );
}
