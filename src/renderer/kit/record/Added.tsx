import type { ComponentType } from 'react';
import { useExtensions, type Extensions } from '../module';

type PropsOf<Name extends keyof Extensions> = Extensions[Name] extends ComponentType<infer Props> ? Props : never;

/** Draws the components that higher modules add in one place, the lowest layer's first. */
export function Added<Name extends keyof Extensions>({ to, props }: { to: Name; props: PropsOf<Name> & object }) {
  const parts = useExtensions(to) as ComponentType<object>[] | undefined;
  // oxlint-disable-next-line react/no-array-index-key -- the modules never change
  return parts?.map((Part, index) => <Part key={index} {...props} />);
}
