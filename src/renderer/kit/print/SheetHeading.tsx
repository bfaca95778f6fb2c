import { QRCode } from 'antd';
import type { ReactNode } from 'react';
import './print.css';

interface Props {
  /** The sheet's number, which a scan of the QR code gives. */
  code: string;
  /** The QR code's name for a screen reader. */
  label: string;
  children: ReactNode;
}

/** The top of a numbered sheet: its title and facts, and beside them its QR code. */
export const SheetHeading = ({ code, label, children }: Props) => (
  <header className="sheet-heading">
    <div>{children}</div>
    <figure>
      <QRCode type="svg" size={112} bordered={false} color="#000" value={code} aria-label={label} />
      <figcaption>{code}</figcaption>
    </figure>
  </header>
);
