import { Button, ColorPicker, Switch } from 'antd';
import { useId, useState } from 'react';
import { themeColours } from '@shared/system/preferences';
import { useT } from '../../state/i18n';
import { setPreferences, usePreferences } from '../../state/preferences';
import './layout-settings.css';

const sideThemes = ['theme-dark', 'theme-light'] as const;
const switches = ['tagsView', 'fixedHeader', 'sidebarLogo'] as const;

/** Each change applies at once, and this computer remembers it. */
export default function LayoutSettings() {
  const t = useT();
  const id = useId();
  const preferences = usePreferences();
  // Dragging passes hundreds of colours. Only the last is applied and saved.
  const [dragged, setDragged] = useState<string>();

  return (
    <div className="layout-settings">
      <fieldset>
        <legend>{t('layout.settings.sideTheme')}</legend>
        {sideThemes.map((sideTheme) => (
          <label key={sideTheme} className="side-theme">
            <input
              type="radio"
              name={`${id}-side`}
              value={sideTheme}
              checked={preferences.sideTheme === sideTheme}
              onChange={() => setPreferences({ sideTheme })}
            />
            {t(sideTheme === 'theme-dark' ? 'layout.settings.dark' : 'layout.settings.light')}
          </label>
        ))}
      </fieldset>

      <fieldset>
        <legend>{t('layout.settings.themeColour')}</legend>
        <div className="swatches">
          {themeColours.map((themeColour) => (
            <input
              key={themeColour}
              type="radio"
              name={`${id}-colour`}
              aria-label={themeColour}
              title={themeColour}
              style={{ color: themeColour }}
              checked={preferences.themeColour.toLowerCase() === themeColour.toLowerCase()}
              onChange={() => setPreferences({ themeColour })}
            />
          ))}
        </div>
        <ColorPicker
          disabledAlpha
          disabledFormat
          value={dragged ?? preferences.themeColour}
          onChange={(colour) => setDragged(colour.toHexString())}
          onChangeComplete={(colour) => {
            setPreferences({ themeColour: colour.toHexString().slice(0, 7) });
            setDragged(undefined);
          }}
        >
          <Button icon={<span className="current-colour" />}>{t('layout.settings.customColour')}</Button>
        </ColorPicker>
      </fieldset>

      <fieldset>
        <legend>{t('layout.settings.frame')}</legend>
        {switches.map((name) => (
          <label key={name} className="setting-switch">
            {t(`layout.settings.${name}`)}
            <Switch checked={preferences[name]} onChange={(on) => setPreferences({ [name]: on })} />
          </label>
        ))}
      </fieldset>
    </div>
  );
}
