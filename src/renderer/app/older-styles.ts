// Fits the styles that antd writes while the page runs to the browser.
import { legacyLogicalPropertiesTransformer, type Transformer } from '@ant-design/cssinjs';

/** Each is doubled, so that it cannot take the place of a rule that antd has for the single one. */
const withPlainFocus = (selector: string) =>
  selector
    .replace(/:has\([^()]*:focus-visible\)/g, ':focus-within:focus-within')
    .replace(/:focus-visible/g, ':focus:focus');

/** Before 15.4, Safari would drop these rules, and show nobody where the keyboard is. */
const plainFocus: Transformer = {
  visit: (style) => Object.fromEntries(Object.entries(style).map(([key, value]) => [withPlainFocus(key), value])),
};

const focus = CSS.supports('selector(:focus-visible)') ? [] : [plainFocus];

// A TV would drop every one of antd's rules, since they start with `:where`.
export const olderStyles = CSS.supports('selector(:where(a))')
  ? { transformers: focus }
  : { hashPriority: 'high' as const, transformers: [legacyLogicalPropertiesTransformer, ...focus] };
