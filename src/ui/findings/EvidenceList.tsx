import * as React from 'react';
import type { Evidence } from '../../checks/check';
import { LongText } from '../shared/LongText';
import { ResourceLink } from '../shared/ResourceLink';
import { Time } from '../shared/Time';
import { useFirstFew } from '../shared/useFirstFew';

export function EvidenceList({ evidence }: { evidence: readonly Evidence[] }) {
  const { shown, more } = useFirstFew(evidence, 6);
  return (
    <>
      <ul className="ur-evidence" data-test="evidence">
        {shown.map(({ resource, field, value, time }, index) => (
          <li key={index}>
            <div>
              <ResourceLink resource={resource} showKind />
              <div className="ur-muted ur-small">
                <span translate="no">{field}</span>
                {time && ' · '}
                <Time time={time} exact />
              </div>
            </div>
            <div className="ur-mono">
              <LongText text={value} />
            </div>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
