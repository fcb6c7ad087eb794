import * as React from 'react';
import { Page } from '../frame/Page';
import { ReadinessProvider } from '../frame/ReadinessProvider';

export const ReadinessPage = () => (
  <ReadinessProvider>
    <Page />
  </ReadinessProvider>
);
