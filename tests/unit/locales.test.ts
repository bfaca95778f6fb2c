import { expect, test } from 'vitest';
import { languages } from '@shared/core/i18n/languages';
import { chinese, messagesOf, placeholder } from '../support/messages';

function gaps(texts: Record<string, Map<string, string>>): string[] {
  const all = Object.entries(texts);
  const keys = new Set(all.flatMap(([, messages]) => [...messages.keys()]));
  return [...keys].flatMap((key) => {
    const lacking = all.filter(([, messages]) => !messages.get(key)?.trim());
    if (lacking.length > 0) return lacking.map(([language]) => `${key} has no text in ${language}`);
    const shapes = all.map(([, messages]) => [...new Set(messages.get(key)?.match(placeholder))].sort().join());
    return new Set(shapes).size > 1 ? [`${key} has differing placeholders`] : [];
  });
}

/** The characters of Big5, Taiwan's character set, in which no simplified-only form exists. */
const big5 = new Set<string>();
const decoder = new TextDecoder('big5');
for (let lead = 0xa4; lead <= 0xf9; lead += 1) {
  // Between its two blocks of characters lie later extensions.
  if (lead === 0xc7 || lead === 0xc8) continue;
  for (let trail = 0x40; trail <= (lead === 0xc6 ? 0x7e : 0xfe); trail += 1)
    big5.add(decoder.decode(Uint8Array.of(lead, trail)));
}
/** Big5 has these as rare words of their own. In our texts they can only be simplified forms. */
const borrowedForms = '后于么并从与万机柜据极确种计价适构听体优复选圣党网离号筑惊怀愿尸厂广几范';

/** The mainland's word in traditional characters, and Taiwan's. */
const mainlandWords = {
  質量: '品質',
  用戶: '使用者',
  數據: '資料',
  導出: '匯出',
  導入: '匯入',
  登錄: '登入',
  在線: '連線',
  二維碼: 'QR 碼',
  信息: '資訊',
  默認: '預設',
  設置: '設定',
  保存: '儲存',
  搜索: '搜尋',
  菜單: '選單',
  服務器: '伺服器',
  網絡: '網路',
  軟件: '軟體',
  屏幕: '螢幕',
  打印: '列印',
  加載: '載入',
  刷新: '重新整理',
  字段: '欄位',
  字符: '字元',
  文件夾: '資料夾',
  賬: '帳',
  擴展櫃: '擴充櫃',
  公共櫃: '公用櫃',
  格口: '儲格',
  貨道: '儲格',
  刀具庫: '刀具室',
  刀柄: '刀把',
  立銑刀: '端銑刀',
  絲錐: '螺絲攻',
  鏜刀: '搪孔刀',
  硬質合金: '鎢鋼',
  物料編碼: '料號',
  修磨: '研磨',
  告警: '警報',
  閾值: '門檻',
  審批: '簽核',
  生產訂單: '製令',
  排產: '排程',
  工藝路線: '途程',
  工序: '製程',
  機床: '機台',
  數控: 'CNC',
  質檢: '品檢',
  返工: '重工',
  讓步接收: '特採',
  批次號: '批號',
  車間: '生產現場',
  班組長: '領班',
  操作工: '作業員',
};

/** A client program, and the time of recording. */
const alsoTaiwanese = /用戶端|登錄時間/g;

function unlikeTaiwan(text: string): string[] {
  const characters = text.match(/\p{Script=Han}/gu) ?? [];
  const simplified = characters.filter((one) => !big5.has(one) || borrowedForms.includes(one));
  const words = Object.entries(mainlandWords).filter(([word]) => text.replace(alsoTaiwanese, '').includes(word));
  return [
    ...simplified.map((one) => `${one} is simplified`),
    ...words.map(([word, own]) => `${word} should be ${own}`),
  ];
}

test('every key has a text in every language, with the same placeholders', () => {
  expect(gaps(Object.fromEntries(languages.map((language) => [language, messagesOf(language)])))).toEqual([]);
});

test('a missing key, an empty text and a differing placeholder are each noticed', () => {
  const en = new Map(Object.entries({ fine: '{{a}} {{b}}', gone: 'Gone', blank: 'Blank', count: '{{n}} left' }));
  const zh = new Map(Object.entries({ fine: '{{b}}{{a}}', blank: ' ', count: '剩 {{m}}', extra: '多' }));

  expect(gaps({ en, zh })).toEqual([
    'gone has no text in zh',
    'blank has no text in zh',
    'count has differing placeholders',
    'extra has no text in en',
  ]);
});

test('the English texts have no Chinese', () => {
  expect([...messagesOf('en')].filter(([, text]) => chinese.test(text))).toEqual([]);
});

test("traditional Chinese has no simplified characters, and uses Taiwan's own words", () => {
  expect(unlikeTaiwan('导出后的數據')).toEqual(['导 is simplified', '后 is simplified', '數據 should be 資料']);

  const found = [...messagesOf('zh-TW')].flatMap(([key, text]) => unlikeTaiwan(text).map((why) => `${key}: ${why}`));
  expect(found).toEqual([]);
});
