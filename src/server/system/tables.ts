import type { LogKind } from '@shared/core/api/route';
import type { JobGroup, MisfirePolicy } from '@shared/system/jobs';
import type { DeviceKind } from '@shared/system/pairing';
import type { ValueType } from '@shared/system/parameters';
import type { RevocationCause } from '@shared/system/session';
import type { DataScope } from '@server/core/auth/actor';
import type { Defaulted, Editable, Identified } from '@server/core/db/schema';

/** A job as each of its runs and log entries keeps it, whatever becomes of the job. */
export interface JobIdentity {
  /** Empty for the task's own title, in the reader's language. */
  name: string;
  group: JobGroup;
  task: string;
  days: number | null;
}

declare module '@server/core/db/schema' {
  interface Tables {
    /** The stored codes that are not spelt as a scan field reads them. A row may outlast its code, and then finds nothing. */
    codeSpelling: { scanKey: string; code: string };
    org: Editable & {
      parentId: number | null;
      name: string;
      initials: Defaulted<string>;
      sort: Defaulted<number>;
      leader: Defaulted<string>;
      phone: Defaulted<string>;
      email: Defaulted<string>;
      enabled: Defaulted<number>;
      createdAt: number;
    };
    user: Editable & {
      orgId: number;
      userName: string;
      /** `userName` in lower case, since signing in ignores case. */
      signInName: string;
      /** Encrypted with the key to the PINs. */
      pinHash: Defaulted<string>;
      /** An administrator's copy of that key, encrypted with their password. */
      pinKeyCopy: Defaulted<string>;
      nickName: string;
      initials: Defaulted<string>;
      phone: Defaulted<string>;
      email: Defaulted<string>;
      sex: Defaulted<string>;
      avatar: Defaulted<string>;
      badge: Defaulted<string>;
      /** Of the code on their printed badge. It has no key, so badges work after a restore on another PC. */
      badgeHash: Defaulted<string>;
      passwordHash: string;
      /** They registered themselves, and nobody has switched the account on or off since. */
      awaitsApproval: Defaulted<number>;
      /** The supplier whose own user this is. It is set when the account is made, and never changes. */
      supplierId: number | null;
      enabled: Defaulted<number>;
      remark: Defaulted<string>;
      createdAt: number;
      lastSignInAt: number | null;
      lastSignInIp: Defaulted<string>;
    };
    role: Editable & {
      key: string;
      name: string;
      sort: Defaulted<number>;
      companyId: number | null;
      dataScope: DataScope;
      menusLinked: Defaulted<number>;
      orgsLinked: Defaulted<number>;
      enabled: Defaulted<number>;
      remark: Defaulted<string>;
      createdAt: number;
    };
    menu: Editable & {
      /** Set on the entries that the program ships. */
      builtInKey: string | null;
      parentId: number | null;
      /** A directory, a page, or a button's permission. */
      type: 'M' | 'C' | 'F';
      nameZh: string;
      nameTw: Defaulted<string>;
      nameEn: Defaulted<string>;
      sort: Defaulted<number>;
      path: Defaulted<string>;
      component: Defaulted<string>;
      query: Defaulted<string>;
      icon: Defaulted<string>;
      /** Comma-separated. */
      permissions: Defaulted<string>;
      visible: Defaulted<number>;
      cached: Defaulted<number>;
      affix: Defaulted<number>;
      enabled: Defaulted<number>;
      createdAt: number;
    };
    userRole: { userId: number; roleId: number };
    roleMenu: { roleId: number; menuId: number };
    roleOrg: { roleId: number; orgId: number };
    session: Identified & {
      tokenHash: string;
      userId: number;
      /** The self-service counter or tablet that it was opened at. */
      deviceId: number | null;
      ip: string;
      userAgent: string;
      createdAt: number;
      expiresAt: number;
    };
    /** Why a session was ended, for whoever still holds its token. It has no user, who may have been deleted. */
    revokedSession: { tokenHash: string; cause: RevocationCause; expiresAt: number };
    captcha: { uuid: string; answer: string; expiresAt: number };
    /** An empty address counts for every address. */
    signInLock: { name: string; address: Defaulted<string>; failures: number; lastFailureAt: number };
    /** Revoking deletes it. `ending` is the key's last characters, to tell it from others. */
    apiKey: Identified & {
      userId: number;
      name: string;
      keyHash: string;
      ending: string;
      createdAt: number;
      creatorName: string;
      lastUsedAt: number | null;
      ip: Defaulted<string>;
    };
    addressAttempts: { ip: string; kind: string; since: number; attempts: number };
    personalCode: { userId: number; codeHash: string; expiresAt: number };
    signInLog: Identified & {
      userName: string;
      orgId: number | null;
      ip: string;
      ok: number;
      event: string;
      at: number;
    };
    operationLog: Identified & {
      area: string;
      /** The last part of the route's permission, or empty. */
      action: string;
      kind: LogKind;
      method: string;
      url: string;
      apiKeyName: Defaulted<string>;
      userId: number | null;
      userName: string;
      orgId: number | null;
      ip: string;
      input: string;
      ok: number;
      /** The refusal's key and parameters, as JSON. */
      refusal: string;
      at: number;
      duration: number;
    };
    idempotency: { actor: string; key: string; fingerprint: string; result: string; createdAt: number };
    parameter: Editable & {
      key: string;
      name: string;
      value: string;
      /** Of an added parameter. A built-in one has the type that the program declares. */
      valueType: Defaulted<ValueType>;
      remark: Defaulted<string>;
      createdAt: number;
    };
    dictType: Editable & {
      type: string;
      nameZh: string;
      nameTw: Defaulted<string>;
      nameEn: Defaulted<string>;
      enabled: Defaulted<number>;
      remark: Defaulted<string>;
      createdAt: number;
    };
    dictEntry: Editable & {
      typeId: number;
      value: string;
      nameZh: string;
      nameTw: Defaulted<string>;
      nameEn: Defaulted<string>;
      sort: Defaulted<number>;
      /** The tag's look: default, primary, success, info, warning or danger. */
      listClass: Defaulted<string>;
      isDefault: Defaulted<number>;
      enabled: Defaulted<number>;
      remark: Defaulted<string>;
      createdAt: number;
    };
    numberRule: Editable & { key: string; name: string; remark: Defaulted<string>; createdAt: number };
    numberSegment: Editable & {
      ruleId: number;
      sort: number;
      kind: 'text' | 'date' | 'input' | 'serial';
      /** The fixed text, or the date's format. */
      value: Defaulted<string>;
      start: Defaulted<number>;
      step: Defaulted<number>;
      /** A serial's least digits, or an input's most characters. */
      width: Defaulted<number>;
      reset: Defaulted<'never' | 'year' | 'month' | 'day'>;
    };
    /** The last serial of each day on which a rule was used. Any reset period can be read from that. */
    numberCounter: { ruleId: number; day: string; last: number };
    /** The numbers of added rules, which no table of ours would otherwise hold. */
    assignedNumber: { ruleId: number; number: string };
    image: { key: string; type: string; bytes: Uint8Array; uploadedBy: number; createdAt: number };
    /** A paired wall screen, self-service counter or tablet. Revoking deletes it. */
    device: Editable & {
      kind: DeviceKind;
      name: string;
      orgId: number;
      machineId: number | null;
      tokenHash: string;
      pairedAt: number;
      pairerName: string;
      /** Unknown badge numbers and wrong PINs at a counter, since `firstWrongAt`. */
      wrongTries: Defaulted<number>;
      firstWrongAt: number | null;
      lastSeenAt: number | null;
      ip: Defaulted<string>;
    };
    /** The token is already with the device, and opens nothing until someone enters the code. */
    pairingCode: { code: string; kind: DeviceKind; tokenHash: string; ip: string; expiresAt: number };
    job: Editable &
      JobIdentity & {
        cron: string;
        misfire: MisfirePolicy;
        overlaps: number;
        enabled: number;
        remark: Defaulted<string>;
        /** Null while paused, and once the schedule has ended. */
        nextAt: number | null;
        /** When, and for which time zone, `nextAt` was worked out. */
        plannedAt: number;
        plannedZone: string;
        lastOk: number | null;
        createdAt: number;
      };
    /** A run that is waiting or under way. */
    jobRun: Identified &
      JobIdentity & {
        jobId: number;
        startedAt: number | null;
        /** The last sign of life from the server that runs it. */
        seenAt: number | null;
      };
    jobLog: Identified &
      JobIdentity & {
        /** The job may have been deleted since. */
        jobId: number | null;
        ok: number;
        /** A message's key and parameters, as JSON. */
        message: string;
        startedAt: number;
        at: number;
      };
    /** Everyone's `columns`, as JSON. A reset empties the row and keeps it, so that its version never goes back. */
    tableChoice: { tableName: string; kind: 'definition' | 'default'; version: Defaulted<number>; columns: string };
    savedView: Identified & { userId: number; page: string; name: string; search: string };
    userLayout: { userId: number; tableName: string; columns: string };
    restore: Identified & {
      at: number;
      backupAt: number;
      actorName: string;
      /** The replaced file could say what was booked since the backup. */
      bookingsListed: number;
      /** As JSON, who can come in as they could in the backup. Empty where today's access was kept. */
      toReview: Defaulted<string>;
      reviewedAt: number | null;
    };
    /** What a restore took out of the books, in words, since the records that it named may be gone too. */
    lostBooking: Identified & {
      restoreId: number;
      /** The table and the row that it was. A change to an older row has no id. */
      source: string;
      sourceId: number | null;
      /** 0 for master data, which keeps no time. */
      at: number;
      /** A message's key. */
      what: string;
      subject: string;
      quantity: number | null;
      fromName: string;
      toName: string;
      personName: string;
      actorName: string;
      details: string;
      /** For master data, as JSON: values by their labels' keys. `true` shows the label alone. */
      fields: Defaulted<string>;
      entered: Defaulted<number>;
    };
  }
}
