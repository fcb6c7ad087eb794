import './operators.css';
import { Table, Tbody, Td, Th, Thead, Tr } from '@patternfly/react-table';
import * as React from 'react';
import { groupBy } from '../../cluster/collections';
import type { Translate } from '../../cluster/translate';
import type { Finding } from '../../report/report';
import { FindingLink } from '../findings/FindingLink';
import { useReadiness } from '../frame/readiness';
import { LongText } from '../shared/LongText';
import { Needs } from '../shared/Needs';
import { ResourceLink } from '../shared/ResourceLink';
import { Empty } from '../shared/States';
import { Status } from '../shared/Status';
import { Time } from '../shared/Time';
import { useFilters } from '../shared/useFilters';
import { operatorRows, unwrapMessage, type Cell, type OperatorRow } from './operator-rows';

const columnNames = (t: Translate): Record<Cell['type'], string> => ({
  Available: t('Available'),
  Progressing: t('Progressing'),
  Degraded: t('Degraded'),
  Upgradeable: t('Upgradeable'),
});

function ConditionCell({ cell: { type, condition, tone } }: { cell: Cell }) {
  const { t } = useReadiness();
  const stated = condition?.status === 'True' ? t('Yes') : condition?.status === 'False' ? t('No') : t('Unknown');
  return (
    <Td dataLabel={columnNames(t)[type]} data-test={type}>
      <Status tone={tone}>
        <span className="ur-condition">{condition ? stated : t('Not reported')}</span>{' '}
        <span className="ur-muted ur-small">
          <Time time={condition?.lastTransitionTime} />
        </span>
      </Status>
    </Td>
  );
}

function Trouble({ cell: { type, condition } }: { cell: Cell }) {
  const { t } = useReadiness();
  if (!condition) return null;
  const parts = unwrapMessage(condition.message);
  const silence =
    type === 'Upgradeable'
      ? t('The operator gives no message. The condition alone holds minor updates; patch updates can go ahead.')
      : t('The operator gives no message.');
  return (
    <div className="ur-trouble">
      <dt translate="no">
        {type}={condition.status}
        <span className="ur-block ur-muted ur-small">{condition.reason}</span>
      </dt>
      <dd className="ur-stack ur-stack--tight">
        {parts.length === 0 && silence}
        {parts.map(({ source, text }, index) => (
          <div key={index}>
            <span className="ur-block ur-muted ur-small" translate="no">
              {source}
            </span>
            <LongText text={text} />
          </div>
        ))}
      </dd>
    </div>
  );
}

function Operator({ row: { name, version, cells, troubles }, findings }: { row: OperatorRow; findings: Finding[] }) {
  const { t } = useReadiness();
  const hasDetails = findings.length > 0 || troubles.some(({ condition }) => condition);
  return (
    <Tbody data-test="operator" data-name={name}>
      <Tr className={hasDetails ? 'ur-row-with-details' : undefined}>
        <Td dataLabel={t('Operator')}>
          <ResourceLink resource={{ kind: 'ClusterOperator', name }} />
          <div className="ur-muted ur-small" translate="no">
            {version}
          </div>
        </Td>
        {cells.map((cell) => (
          <ConditionCell key={cell.type} cell={cell} />
        ))}
      </Tr>
      {hasDetails && (
        <Tr>
          <Td colSpan={cells.length + 1} className="ur-details-cell">
            <div className="ur-stack ur-stack--tight">
              {findings.map((finding) => (
                <FindingLink key={finding.id} finding={finding} />
              ))}
              <dl className="ur-troubles">
                {troubles.map((cell) => (
                  <Trouble key={cell.type} cell={cell} />
                ))}
              </dl>
            </div>
          </Td>
        </Tr>
      )}
    </Tbody>
  );
}

function Matrix() {
  const { snapshot, report, t } = useReadiness();
  const operators = snapshot.list('ClusterOperator');
  const findings = groupBy(report.findings, ({ resources: [subject] }) =>
    subject?.kind === 'ClusterOperator' ? subject.name : undefined,
  );
  const { filtered, controls } = useFilters({
    items: React.useMemo(() => operatorRows(operators), [operators]),
    groups: [{ id: 'troubled', label: t('Troubled or busy'), has: ({ troubles }) => troubles.length > 0 }],
    textOf: ({ name }) => name,
    searchLabel: t('Search operators'),
  });
  if (operators.length === 0) return <Empty title={t('The cluster has no operators yet')} />;
  return (
    <div className="ur-stack">
      {controls}
      {filtered.length === 0 ? (
        <Empty title={t('No operator matches')} />
      ) : (
        <Table variant="compact" aria-label={t('Operator conditions')} className="ur-operators">
          <Thead>
            <Tr>
              <Th width={30}>{t('Operator')}</Th>
              {Object.values(columnNames(t)).map((name) => (
                <Th key={name}>{name}</Th>
              ))}
            </Tr>
          </Thead>
          {filtered.map((row) => (
            <Operator key={row.name} row={row} findings={findings.get(row.name) ?? []} />
          ))}
        </Table>
      )}
    </div>
  );
}

export const OperatorsView = () => (
  <Needs needs={[{ kind: 'ClusterOperator' }]}>
    <Matrix />
  </Needs>
);
