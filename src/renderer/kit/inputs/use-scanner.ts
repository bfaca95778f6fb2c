import { useRef, type KeyboardEvent } from 'react';

const punctuation: Record<string, string> = { Minus: '-_', Slash: '/?', Period: '.>', Semicolon: ';:' };

/** The character on a key of the US layout, which is the one that scanners imitate. */
function characterOn({ code, shiftKey }: KeyboardEvent) {
  const [, letter] = /^(?:Key|Digit|Numpad)(\w)$/.exec(code) ?? [];
  if (letter) return shiftKey ? letter : letter.toLowerCase();
  return punctuation[code]?.[Number(shiftKey)] ?? '';
}

/** Follows a scanner's keys in a text field, so that a scan survives an input method. */
export function useScanner() {
  const scan = useRef({ keys: '', entered: false });
  return {
    /** For every key down. An input method keeps its keys for itself, even the scanner's Enter. */
    struck(event: KeyboardEvent): 'composing' | 'enter' | 'other' {
      const { key, code, ctrlKey, metaKey, nativeEvent } = event;
      const isEnter = key === 'Enter' || code.endsWith('Enter');
      if (!ctrlKey && !metaKey) scan.current.keys += characterOn(event);
      if (code === 'Backspace') scan.current.keys = scan.current.keys.slice(0, -1);
      if (!nativeEvent.isComposing) return isEnter ? 'enter' : 'other';
      scan.current.entered = isEnter;
      return 'composing';
    },

    /** Whether the scan is whole, once the input method lets go of the text. */
    wasEntered: () => scan.current.entered,

    /** Ends a scan. Pinyin turns a code's letters and digits into words, but the keys still spell the code. */
    finish(typed: string) {
      const { keys } = scan.current;
      scan.current = { keys: '', entered: false };
      return /\p{Script=Han}/u.test(typed) && keys ? keys : typed.trim();
    },
  };
}
