import { Button, type ButtonProps } from 'antd';

/** A button with no text but its label, which is both its name and its hint. */
export const IconButton = ({ label, ...props }: ButtonProps & { label: string }) => (
  <Button type="text" aria-label={label} title={label} {...props} />
);
