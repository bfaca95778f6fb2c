import { disabled, joined, of, type RestoreRules } from './backups/restore-rules';

export const restore: RestoreRules = {
  sort: 10,
  access: ['org', 'user', 'role', 'menu', 'device', 'apiKey', 'signInLock'],
  accessRows: {
    parameter: `(key like 'sys.account.%' or key like 'cutter.counter.%')`,
    // Replicas keep their certificate authority here, and clients have pinned it.
    meta: `key = 'authority'`,
  },
  accessNeeds: {
    codeSpelling: 'true',
    supplier: 'id in (select supplierId from today.user)',
    image: 'key in (select substr(avatar, -length(image.key)) from today.user)',
  },
  accessHolders: ['user', 'role'],
  broughtBack: { org: { names: ['name'] }, user: { names: ['userName', 'signInName'], disabled: true } },
  // Everyone signs in again, and no code that was on a screen works any longer.
  emptied: ['session', 'revokedSession', 'personalCode', 'pairingCode', 'captcha'],
  logs: ['operationLog', 'signInLog'],
  lastActivity: [
    'select max(seenAt) as at from main.booksTime',
    'select max(at) as at from main.operationLog',
    'select max(at) as at from main.jobLog',
    'select max(createdAt) as at from main.org',
  ],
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
