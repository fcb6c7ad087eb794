import * as React from 'react';
import { DetailsTab } from '../frame/DetailsTab';
import { ReadinessProvider } from '../frame/ReadinessProvider';
import { NodeDetails } from '../nodes/NodeDetails';
import { PoolsView } from '../pools/PoolsView';

/** The console hands over the object, and at first nothing. */
interface Props {
  obj?: { metadata?: { name?: string } };
}

export function NodeTab({ obj }: Props) {
  const name = obj?.metadata?.name;
  if (!name) return null;
  return (
    <ReadinessProvider key={name} node={name}>
      <DetailsTab>
        <NodeDetails name={name} />
      </DetailsTab>
    </ReadinessProvider>
  );
}

export function PoolTab({ obj }: Props) {
  const name = obj?.metadata?.name;
  if (!name) return null;
  return (
    <ReadinessProvider>
      <DetailsTab>
        <PoolsView only={name} />
      </DetailsTab>
    </ReadinessProvider>
  );
}
