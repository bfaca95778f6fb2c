import type { App } from 'antd';

type Feedback = ReturnType<typeof App.useApp>;

let current: Feedback | undefined;

export const provideFeedback = (value: Feedback) => void (current = value);

/** antd's messages, notifications and confirmations in the app's theme and language, for code outside a component. */
export function feedback(): Feedback {
  if (!current) throw new Error('The app has not rendered yet');
  return current;
}
