import { Button } from 'antd';
import { cabinetOrderTypes } from '@shared/crib/order-flow';
import { Dialog } from '@renderer/kit/Dialog';
import { useClose, usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { NewCollection, NewHandOver, NewReplacement, NewReplenishment } from './new-dialogs';

const forms = { replenish: NewReplenishment, replace: NewReplacement, handOver: NewHandOver, collect: NewCollection };

/** Asks what a new order is for, and gives way to that type's form. */
export function TypeDialog() {
  const t = useT();
  const close = useClose();
  const { show } = usePage();
  return (
    <Dialog title={t('workOrder.add')} width={660} footer={null}>
      <div className="order-types">
        {cabinetOrderTypes.values.map((type) => {
          const Form = forms[type];
          const choose = () => {
            close();
            show(<Form />);
          };
          return (
            <Button key={type} onClick={choose}>
              <strong>{t(cabinetOrderTypes.label(type))}</strong>
              <span className="muted">{t(`workOrder.purpose.${type}`)}</span>
            </Button>
          );
        })}
      </div>
    </Dialog>
  );
}
