import * as z from 'zod';
import { languages } from '../core/i18n/languages';

export const themeColours = [
  '#409EFF',
  '#1890ff',
  '#304156',
  '#212121',
  '#11a983',
  '#13c2c2',
  '#6959CD',
  '#f5222d',
] as const;
export const sizes = ['default', 'medium', 'small', 'mini'] as const;

/** In millimetres. Below the least, a code and its text would be too small for a label printer. */
export const rollLimits = { least: 20, most: 210 };
const rollSide = z.number().min(rollLimits.least).max(rollLimits.most);
export const rollSize = z.object({ width: rollSide, height: rollSide });

/** The name of a kind of sheet, or the size of a roll's labels. */
const labelPaper = z.union([z.string().max(20), rollSize]);
export type LabelPaperChoice = z.output<typeof labelPaper>;

/** What a computer remembers between runs. A value that is missing or unreadable falls back to its default. */
export const preferences = z.object({
  /** Null until someone chooses: the system's language applies. */
  language: z.enum(languages).nullable().catch(null),
  size: z.enum(sizes).catch('medium'),
  sidebarOpen: z.boolean().catch(true),
  /** The last reminder total seen, so that a rise can be announced. */
  oldTotal: z.int().min(0).catch(0),
  themeColour: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i)
    .catch(themeColours[0]),
  sideTheme: z.enum(['theme-dark', 'theme-light']).catch('theme-dark'),
  tagsView: z.boolean().catch(true),
  fixedHeader: z.boolean().catch(false),
  sidebarLogo: z.boolean().catch(true),
  /** Whose wall the kiosk window shows. Null is all that the user may see. */
  kioskOrgId: z.int().min(1).nullable().catch(null),
  labelPaper: labelPaper.catch('plain'),
  /** A shipment that is booked here opens its delivery note. */
  printsDeliveryNotes: z.boolean().catch(false),
  /** The demo's list of things to try has been closed once. */
  tryThisSeen: z.boolean().catch(false),
});

export type Preferences = z.output<typeof preferences>;

export const readPreferences = (stored: unknown): Preferences =>
  preferences.parse(typeof stored === 'object' && !Array.isArray(stored) ? { ...stored } : {});
