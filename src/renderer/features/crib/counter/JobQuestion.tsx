import { Form } from 'antd';
import { useContext, useEffect, useEffectEvent } from 'react';
import { productionPlans } from '@shared/production/plans';
import { useRead } from '@renderer/api/queries';
import { HoldContext } from '@renderer/kit/hold';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { JobKeys } from './JobKeys';
import { asLineJob, jobKeys, jobOfKey, noJobKey } from './jobs';
import type { LineJob } from './lines';
import { askedOf, type Take } from './planned-job';

/** The counter's job keys, under a take dialog's order. While the job is unclear, the dialog cannot be sent. */
export function JobQuestion({ take, onOrder }: { take: Take; onOrder: (orderId: number | null) => void }) {
  const t = useT();
  const form = Form.useFormInstance();
  const hold = useContext(HoldContext);
  const showing = useShowing();
  const options = { enabled: !!(take.productId ?? take.slotId), quiet: true };
  const all = useRead(productionPlans.running, askedOf({ ...take, machineId: null, orderId: null }), options).data;
  const { plan, unclear, jobs } = useRead(productionPlans.running, askedOf(take), options).data ?? {};
  const isOpen = !!unclear && take.orderId === undefined;
  const offered = ((all?.jobs && !isOpen ? all.jobs : jobs) ?? []).map(asLineJob);
  const named = offered.find(({ orderId, machineId }) => orderId === take.orderId && machineId === take.machineId);
  const chosen = take.orderId === null ? null : (named ?? (unclear ? undefined : plan && asLineJob(plan)));

  // A machine and an order leave the server only one operation.
  function choose(job: LineJob | null) {
    form.setFieldValue('machineId', job?.machineId);
    onOrder(job?.orderId ?? null);
  }
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const index = [...jobKeys, noJobKey].indexOf(event.key);
    const job = index < 0 || offered.length === 0 ? undefined : jobOfKey(offered, chosen, index);
    if (job === undefined) return;
    event.preventDefault();
    choose(job);
  });
  useEffect(() => {
    if (!showing) return undefined;
    const listener = (event: KeyboardEvent) => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, [showing]);
  useEffect(() => {
    if (!isOpen) return undefined;
    const { promise, resolve } = Promise.withResolvers<void>();
    void hold(promise);
    return resolve;
  }, [isOpen, hold]);

  return (
    offered.length > 0 && (
      <div className="job-question">
        {isOpen && <strong>{t('counter.job.which')}</strong>}
        <JobKeys offered={offered} chosen={chosen} hasKeys onChoose={choose} />
      </div>
    )
  );
}
