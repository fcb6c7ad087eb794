import * as React from 'react';
import { ResourceLink } from '../shared/ResourceLink';

/** The MachineConfigs that ask for an argument. */
export const Sources = ({ names }: { names: readonly string[] }) => (
  <>
    {names.length === 0 && <span className="ur-muted">–</span>}
    {names.map((name) => (
      <div key={name} className="ur-small">
        <ResourceLink resource={{ kind: 'MachineConfig', name }} />
      </div>
    ))}
  </>
);
