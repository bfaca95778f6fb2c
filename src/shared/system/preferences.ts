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
});

export type Preferences = z.output<typeof preferences>;

export const readPreferences = (stored: unknown): Preferences =>
  preferences.parse(typeof stored === 'object' && !Array.isArray(stored) ? { ...stored } : {});
