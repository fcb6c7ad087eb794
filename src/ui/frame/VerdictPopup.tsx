import * as React from 'react';
import { readinessPage } from '../../console/links';
import { Link } from '../shared/Link';
import { Status } from '../shared/Status';
import { useReadiness } from './readiness';
import { verdictLook } from './verdict-look';

/** What opens from our item on the console's dashboard. */
export function VerdictPopup() {
  const { report, t } = useReadiness();
  const { tone, word, sentence } = verdictLook({ report, t });
  return (
    <div className="ur-stack ur-stack--tight" data-test="verdict-popup">
      <Status tone={tone}>
        <strong>{word}</strong>
      </Status>
      <p className="ur-prose">{sentence}</p>
      <Link href={readinessPage()}>{t('Open Upgrade readiness')}</Link>
    </div>
  );
}
