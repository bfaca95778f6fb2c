import { Component, type ReactNode } from 'react';
import { queryClient } from '../api/queries';
import { translate } from '../state/i18n';
import { Failure } from './Loaded';

interface Props {
  children: ReactNode;
  /** By default the children are mounted afresh. */
  onReload?: () => void;
  onError?: () => void;
}

/** Keeps one page's failure inside that page. React has already logged the error. */
export class ErrorBoundary extends Component<Props, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  override componentDidCatch() {
    this.props.onError?.();
  }

  private readonly reload = () => {
    // A browser never asks again for a script that failed to load, so only a whole reload mends that.
    if (/dynamically imported module|preload/i.test(this.state.error?.message ?? '')) location.reload();
    else if (this.props.onReload) this.props.onReload();
    else {
      // The failed page's data may be the cause, so it is not shown again from the cache.
      queryClient.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
      this.setState({ error: undefined });
    }
  };

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <Failure
        message={translate('common.pageFailed')}
        retryLabel={translate('common.reloadPage')}
        onRetry={this.reload}
      />
    );
  }
}
