import { GlobalOutlined } from '@ant-design/icons';
import { Button, Dropdown } from 'antd';
import { languageNames, languages } from '@shared/core/i18n/languages';
import { chooseLanguage } from '../api/language';
import { useLanguage, useT } from '../state/i18n';

export function LanguageSelector() {
  const t = useT();
  const current = useLanguage((state) => state.language);
  const items = languages.map((language) => ({
    key: language,
    label: <span lang={language}>{languageNames[language]}</span>,
    onClick: () => void chooseLanguage(language),
  }));
  return (
    <Dropdown trigger={['click']} menu={{ items, selectedKeys: [current] }}>
      <Button type="text" icon={<GlobalOutlined />} aria-label={t('common.language')} title={t('common.language')} />
    </Dropdown>
  );
}
