import { legacyLogicalPropertiesTransformer, type Transformer } from '@ant-design/cssinjs';
import type { ThemeConfig } from 'antd';
import type { Preferences } from '@shared/system/preferences';

const sizes: Record<Preferences['size'], { controlHeight: number; fontSize: number; cell: number }> = {
  default: { controlHeight: 36, fontSize: 14, cell: 12 },
  medium: { controlHeight: 32, fontSize: 14, cell: 8 },
  small: { controlHeight: 28, fontSize: 13, cell: 6 },
  mini: { controlHeight: 24, fontSize: 12, cell: 4 },
};

/** WCAG's relative luminance. */
function luminance(channels: readonly number[]): number {
  const [red = 0, green = 0, blue = 0] = channels.map((value) =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The colour, darkened just enough to be read as text on the page's light greys, or behind white text. */
export function readable(hex: string): string {
  let channels = [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));
  while (luminance(channels) > 0.15)
    channels = channels.map((value, index) =>
      Math.floor(value * (value === Math.max(...channels) ? 0.985 : index === 1 ? 0.96 : 0.9)),
    );
  return `#${channels.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

const fontFamily = "'Segoe UI', 'Microsoft YaHei UI', 'PingFang SC', 'Noto Sans CJK SC', system-ui, sans-serif";

/** Read once, since antd rebuilds every page when it changes. */
const motion = !matchMedia('(prefers-reduced-motion: reduce)').matches;

export function themeOf(themeColour: string, size: Preferences['size']): ThemeConfig {
  const { controlHeight, fontSize, cell } = sizes[size];
  const ink = readable(themeColour);
  const asText = { colorPrimary: ink, algorithm: true };
  const grey = '#676f7b';
  return {
    token: {
      colorPrimary: themeColour,
      colorInfo: themeColour,
      colorLink: ink,
      colorError: '#cf1322',
      colorTextDescription: grey,
      colorTextPlaceholder: grey,
      borderRadius: 4,
      controlHeight,
      fontSize,
      fontFamily,
      motion,
    },
    components: {
      Button: asText,
      Pagination: asText,
      Radio: asText,
      Tabs: asText,
      Dropdown: { colorPrimary: ink },
      Menu: {
        darkItemSelectedBg: ink,
        itemSelectedColor: ink,
        subMenuItemSelectedColor: ink,
        itemSelectedBg: `${ink}14`,
      },
      Table: { cellPaddingBlock: cell, cellPaddingInline: 10, headerBg: '#f7f8fa' },
      Form: { itemMarginBottom: 20 },
    },
  };
}

/** The pseudo-class is doubled, so that the new selector cannot overwrite one of antd's own `:focus` rules. */
const withPlainFocus = (selector: string) =>
  selector
    .replace(/:has\([^()]*:focus-visible\)/g, ':focus-within:focus-within')
    .replace(/:focus-visible/g, ':focus:focus');

/** Before 15.4, Safari would drop these rules, and show nobody where the keyboard is. */
const plainFocus: Transformer = {
  visit: (style) => Object.fromEntries(Object.entries(style).map(([key, value]) => [withPlainFocus(key), value])),
};

const focus = CSS.supports('selector(:focus-visible)') ? [] : [plainFocus];

/** Adapts antd's run-time styles to the browser. A TV would drop all its rules, since they start with `:where`. */
export const olderStyles = CSS.supports('selector(:where(a))')
  ? { transformers: focus }
  : { hashPriority: 'high' as const, transformers: [legacyLogicalPropertiesTransformer, ...focus] };
