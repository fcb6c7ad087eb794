import * as React from 'react';
import { lazyPart } from '../shared/Part';
import { DetailsTab } from './DetailsTab';
import { Page } from './Page';
import { PoolsView } from './page-tabs';
import { ReadinessProvider } from './ReadinessProvider';
import { VerdictPopup } from './VerdictPopup';

const NodeDetails = lazyPart(async () => (await import('../nodes/NodeDetails')).NodeDetails);

export const PageRoot = () => (
  <ReadinessProvider>
    <Page />
  </ReadinessProvider>
);

export const NodeRoot = ({ name }: { name: string }) => (
  <ReadinessProvider node={name}>
    <DetailsTab>
      <NodeDetails name={name} />
    </DetailsTab>
  </ReadinessProvider>
);

export const PoolRoot = ({ name }: { name: string }) => (
  <ReadinessProvider>
    <DetailsTab>
      <PoolsView only={name} />
    </DetailsTab>
  </ReadinessProvider>
);

export const PopupRoot = () => (
  <ReadinessProvider>
    <VerdictPopup />
  </ReadinessProvider>
);
