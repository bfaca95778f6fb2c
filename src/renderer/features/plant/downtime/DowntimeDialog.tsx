import type { ComponentType } from 'react';
import type { Route, Sent } from '@shared/core/api/route';
import { downtimes } from '@shared/plant/downtime';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useExtensions } from '@renderer/kit/module';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { downtimeFields } from './downtime-fields';

type Downtime = Sent<typeof downtimes.add>;

declare module '@renderer/kit/module' {
  interface Extensions {
    /** For those who may call `route`. */
    downtimePreview: {
      route: Route;
      /** Shows what a new downtime would move. Accepting stores it, and then calls `onAccepted`. */
      Preview: ComponentType<{ downtime: Downtime; onAccepted: () => void }>;
      /** Fits a machine's work around the downtime that is recorded. */
      Refit: ComponentType<{ machineId: number }>;
    };
  }
}

/** Reports a breakdown, or plans downtime. */
export function DowntimeDialog({ initial }: { initial?: Partial<Downtime> }) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const Preview = useExtensions('downtimePreview')?.find(({ route }) => can(route))?.Preview;
  return (
    <DialogForm<typeof downtimes.add>
      compact
      shortLabels
      route={downtimes.add}
      title={t('downtime.report')}
      fields={downtimeFields(t)}
      initial={{ kind: 'breakdown', ...initial }}
      success={() => t('downtime.reported')}
      otherButton={
        Preview && {
          label: t('downtime.preview'),
          run: (downtime, close) => show(<Preview downtime={downtime} onAccepted={close} />),
        }
      }
    />
  );
}
