import { useEffect } from 'react';

/** Puts the cursor in the first match of `selector` within a dialog's body, unless it is in that body already. */
export function useFirstField(bodyId: string, selector: string) {
  useEffect(() => {
    // After the dialog has taken the focus for itself.
    const timer = setTimeout(() => {
      const body = document.getElementById(bodyId);
      if (body?.contains(document.activeElement)) return;
      const field = body?.querySelector<HTMLInputElement>(selector);
      field?.focus();
      field?.select();
    }, 50);
    return () => clearTimeout(timer);
  }, [bodyId, selector]);
}
