import type * as React from 'react';

export const absent =
  <P>(): React.ComponentType<P> =>
  () =>
    null;
