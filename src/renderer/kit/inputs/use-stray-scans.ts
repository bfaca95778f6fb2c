// Catches the scans that land outside a scan field, where their digits would be a quantity and their Enter a click.
import { useEffect, useEffectEvent } from 'react';
import { isEnter, keyTimer } from './scanner-keys';

export interface StrayScan {
  text: string;
  field: Field | undefined;
  /** Otherwise it may have been typed, in a form's text or number field. */
  certain: boolean;
  /** It is in a field for any text, such as a batch number, which may well be scanned. */
  inFreeText: boolean;
  /** It is all that such a field holds: the field was empty, or its text was selected. */
  fillsText: boolean;
  /** Gives the field back what it held before. */
  erase: () => void;
  /** Leaves just the scan in the field, as its keys spelt it. */
  keep: () => void;
  /** Does what the Enter would have done. */
  submit: () => void;
}

type Field = HTMLInputElement | HTMLTextAreaElement;

const fieldOf = ({ target }: Event) =>
  target instanceof HTMLElement && target.matches('textarea, input:not([type=radio], [type=checkbox], [readonly])')
    ? (target as Field)
    : undefined;

/** React notices a value only if it is set past the setter that React has put on the element. */
function type(field: Field, value: string) {
  Reflect.set(Object.getPrototypeOf(field) as object, 'value', value, field);
  field.dispatchEvent(new Event('input', { bubbles: true }));
}

/** The latest one gets the scans, so a dialog's comes before its page's. */
const catchers: ((scan: StrayScan) => void)[] = [];
/** It gets what none of those wants, and only what no hand could have typed. */
let lastResort: ((scan: StrayScan) => void) | undefined;
const timer = keyTimer();
let before: { field: Field; value: string; replaced: boolean } | undefined;

/** An input method hands its text over after the Enter: as plain input, if the field has been rewritten meanwhile. */
function afterHandOver(field: Field, then: () => void) {
  const over = new AbortController();
  const { signal } = over;
  field.addEventListener('compositionend', () => setTimeout(then), { signal });
  field.addEventListener('input', ({ isTrusted }) => isTrusted && setTimeout(then), { signal });
  // Whatever follows these is new input.
  for (const name of ['keydown', 'paste', 'pointerdown'])
    addEventListener(name, () => over.abort(), { signal, capture: true });
}

function rewriter(field: Field | undefined, text: string, composing: boolean) {
  const old = (field?.value === text && before?.field !== field ? '' : before?.value) ?? '';
  let wanted: string | undefined;
  const write = () => field && wanted !== undefined && type(field, wanted);
  if (composing && field) afterHandOver(field, write);
  const leaving = (value: string) => () => {
    wanted = value;
    write();
  };
  return { erase: leaving(old), keep: leaving(text) };
}

/** The next worker's badge may have begun to arrive in the field since the Enter, and must not be sent with it. */
function submitter(field: Field | undefined) {
  const entered = field?.value ?? '';
  return () => {
    if (field && field.value !== entered) type(field, entered);
    field?.form?.requestSubmit();
  };
}

/** A quick hand can strike two digits and Enter at a scanner's pace. */
const shortestInField = 3;

/** A form's picker chooses the record that is scanned into it, and its Enter submits nothing. */
const picksScans = (field: Field) =>
  !!field.closest('.ant-select:not(.ant-select-auto-complete)') && !field.closest('[role=search]');

function onKeyDown(event: KeyboardEvent) {
  const field = fieldOf(event);
  const isFirst = timer.struck(event);
  // A space within a scan would press the button or tick the box that has the focus.
  if (event.key === ' ' && !isFirst && !event.repeat && !field) event.preventDefault();
  if (isFirst) {
    const replaced = !field?.selectionStart && field?.selectionEnd === field?.value.length;
    before = field && { field, value: field.value, replaced };
  }
  if (!isEnter(event)) return;

  const { pace, text } = timer.end(event, field?.value.trim() ?? '');
  const start = before;
  const rewriting = pace !== 'hand' && rewriter(field, text, event.isComposing);
  before = undefined;
  if (!rewriting || !text.trim() || field?.matches('[data-reads-scans], [type=password]')) return;
  // Nobody types at a button. In a picker, the Enter of a quick hand could not be given back.
  const certain = pace === 'scanner' || !field;
  if (!certain && (event.isComposing || !field.matches('form input.ant-input'))) return;
  const unmistakable = pace === 'scanner' && (!field || (text.length >= shortestInField && !picksScans(field)));
  const catcher = catchers.at(-1) ?? (unmistakable ? lastResort : undefined);
  if (!catcher) return;

  event.preventDefault();
  event.stopPropagation();
  const inFreeText = !!field?.matches('.ant-input:not([inputmode])');
  const fillsText = (inFreeText || !!field?.closest('.ant-select-auto-complete')) && !!start?.replaced;
  catcher({ text, certain, field, inFreeText, fillsText, ...rewriting, submit: submitter(field) });
}

function listenIfWanted() {
  if (lastResort || catchers.length > 0) addEventListener('keydown', onKeyDown, true);
  else removeEventListener('keydown', onKeyDown, true);
}

/** The scan's Enter goes no further. A field that reads scans itself says so with `data-reads-scans`. */
export function useStrayScans(onScan: (scan: StrayScan) => unknown, enabled = true) {
  const handle = useEffectEvent(onScan);
  useEffect(() => {
    if (!enabled) return undefined;
    const catcher = (scan: StrayScan) => void handle(scan);
    catchers.push(catcher);
    listenIfWanted();
    return () => {
      catchers.splice(catchers.indexOf(catcher), 1);
      listenIfWanted();
    };
  }, [enabled]);
}

/** For the layout: the scans that come while no page or dialog is catching them. */
export function useUnclaimedScans(onScan: (scan: StrayScan) => unknown, enabled: boolean) {
  const handle = useEffectEvent(onScan);
  useEffect(() => {
    if (!enabled) return undefined;
    lastResort = (scan) => void handle(scan);
    listenIfWanted();
    return () => {
      lastResort = undefined;
      listenIfWanted();
    };
  }, [enabled]);
}
