import { disabled, joined, of, type RestoreRules } from './backups/restore-rules';

export const restore: RestoreRules = {
  sort: 10,
  access: ['org', 'user', 'role', 'menu', 'device', 'apiKey', 'signInLock'],
  review: {
    users: 'select userName from main.user where enabled order by id',
    devices: 'select name from main.device order by id',
    keyHolders: 'select userName from main.user where id in (select userId from main.apiKey) order by id',
  },
  records: [
    {
      table: 'parameter',
      what: 'parameter.title',
      subject: 'it.key',
      fields: { 'parameter.field.configValue': 'it.value' },
      // An upgrade adds the built-in ones by itself.
      added: `it.key not like 'sys.%' and it.key not like 'cutter.%'`,
      edited: 'it.value <> was.value',
    },
    {
      table: 'dictEntry',
      what: 'dictionaryEntry.title',
      subject: joined(of('dictType', 'it.typeId', 'type'), 'it.value'),
      fields: { 'dictionaryEntry.field.dictLabel': joined('it.nameZh', 'it.nameTw', 'it.nameEn'), ...disabled },
    },
  ],
};
