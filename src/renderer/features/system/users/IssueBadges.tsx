import { Alert, Flex, QRCode } from 'antd';
import type { Received } from '@shared/core/api/route';
import { badges } from '@shared/system/badges';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage, useUnsaved } from '@renderer/kit/page-context';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { OrgTreeSelect } from './org-tree';
import './badges.css';

/** Badges to cut out, and on a page of their own the slips with the PINs. */
function BadgeSheet({ people, left }: Received<typeof badges.issue>) {
  const t = useT();
  useUnsaved(true);
  const [cards, slips] = [people.filter(({ code }) => code), people.filter(({ pin }) => pin)];
  const notes = (
    <Flex vertical gap={8}>
      <Alert type="warning" showIcon title={t('badge.shownOnce')} />
      {left > 0 && <Alert type="info" showIcon title={t('badge.left', { left })} />}
    </Flex>
  );
  return (
    <PrintDialog title={t('badge.title')} controls={notes} unprintedQuestion={t('badge.notPrinted')}>
      {cards.length > 0 && (
        <ul className="badge-cards">
          {cards.map(({ userId, userName, nickName, deptName, code }) => (
            <li key={userId}>
              <div>
                <strong>{nickName}</strong>
                <div>{deptName}</div>
                <div>{userName}</div>
              </div>
              <QRCode type="svg" value={code ?? ''} size={104} bordered={false} color="#000" aria-label={nickName} />
            </li>
          ))}
        </ul>
      )}
      {slips.length > 0 && (
        <ul className="pin-slips">
          {slips.map(({ userId, userName, nickName, deptName, pin }) => (
            <li key={userId}>
              <div>{[nickName, userName, deptName].join(' · ')}</div>
              <strong>{t('badge.yourPin', { pin: pin ?? '' })}</strong>
              <small>{t('badge.pinAdvice')}</small>
            </li>
          ))}
        </ul>
      )}
    </PrintDialog>
  );
}

interface Props {
  /** For one person, whose old badge it replaces. Otherwise it is for an organization. */
  person?: { userId: number; name: string };
  deptId?: number;
}

export function IssueBadges({ person, deptId }: Props) {
  const t = useT();
  const { show } = usePage();
  const whom = person ? { userIds: [person.userId], replace: true } : { deptId, replace: false };
  return (
    <DialogForm
      compact
      route={badges.issue}
      title={person ? t('badge.titleFor', { name: person.name }) : t('badge.title')}
      lead={t(person ? 'badge.leadForOne' : 'badge.lead')}
      okText={t('badge.issue')}
      initial={{ ...whom, withBadges: true, withPins: false }}
      fields={(field) => [
        !person && field.custom('deptId', <OrgTreeSelect allowClear />, { hint: t('badge.hint.deptId') }),
        field.flag('withBadges', { hint: t('badge.hint.withBadges') }),
        field.flag('withPins', { hint: t('badge.hint.withPins') }),
        !person && field.flag('replace', { hint: t('badge.hint.replace') }),
      ]}
      success={({ people }) => t('badge.issued', { total: people.length })}
      onDone={(issued) => show(<BadgeSheet {...issued} />)}
    />
  );
}
