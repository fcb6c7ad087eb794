import './overview.css';
import * as React from 'react';
import { findingTrees, type FindingTree } from '../findings/finding-tree';
import { FindingList } from '../findings/FindingList';
import { isSetAside } from '../findings/SeverityStatus';
import { useReadiness } from '../frame/readiness';
import { Notice } from '../shared/Notice';
import { Part } from '../shared/Part';
import { Section } from '../shared/Section';
import { ManualChecks } from './ManualChecks';
import { Route } from './Route';
import { UnknownChecks } from './UnknownChecks';
import { UpdateProgress } from './UpdateProgress';
import { VerdictBanner } from './VerdictBanner';

const BLOCKERS_OPEN = 3;

function Findings({ id, title, trees, open }: { id: string; title: string; trees: FindingTree[]; open?: number }) {
  if (trees.length === 0) return null;
  return (
    <Section title={title} data-test={id}>
      <FindingList trees={trees} open={open} />
    </Section>
  );
}

export function Overview() {
  const { report, t } = useReadiness();
  const trees = React.useMemo(() => findingTrees(report.findings), [report.findings]);
  const standing = (severity: string) =>
    trees.filter(({ finding }) => finding.severity === severity && !isSetAside(finding));
  const [blockers, warnings] = [standing('blocker'), standing('warning')];
  const { route, manualChecks, progress } = report.outlookProblems;
  return (
    <>
      <Part>
        <VerdictBanner />
      </Part>
      <Findings id="blockers" title={t('What blocks the update')} trees={blockers} open={BLOCKERS_OPEN} />
      <Part>
        <UpdateProgress />
      </Part>
      <UnknownChecks />
      <Findings id="warnings" title={t('What needs a decision')} trees={warnings} open={blockers.length > 0 ? 0 : 1} />
      <Findings id="accepted" title={t('Accepted')} trees={trees.filter(({ finding }) => isSetAside(finding))} />
      <Findings id="notes" title={t('Good to know')} trees={standing('info')} />
      <Part>
        <Route />
      </Part>
      <Part>
        <ManualChecks />
      </Part>
      {[route, manualChecks, progress].map(
        (problem, index) => problem && <Notice key={index} tone="unknown" title={problem} />,
      )}
    </>
  );
}
