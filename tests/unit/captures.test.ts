import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { hasShared, sharedPath } from '../shared';
import { reportOf } from '../support/assess';
import { openDump } from '../support/dumps';
import { leaks } from '../support/leaks';
import { exportsOf, reviewOf, snapshotTextOf } from '../support/review';
import { openSaved } from '../support/saved';

const foldersIn = (parent) =>
  hasShared(parent) ? readdirSync(sharedPath(parent)).filter((name) => !name.endsWith('.md')) : [];

const inputs = [
  ...foldersIn('clusters').map((name) => `clusters/${name}/cluster`),
  ...foldersIn('cases').map((name) => `cases/${name}`),
];

it('sees a planted secret through its encodings', () => {
  const base64 = (content) => Buffer.from(content).toString('base64');
  const hidden = [base64('a:CANARY-1'), '%43%41NARY', base64(gzipSync(`{"auth":"${base64('xy:CANARY')}"}`))];
  expect([...hidden, base64('an ordinary text')].map((text) => leaks(`data:;base64,${text}`))).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

describe.skipIf(inputs.length === 0)('every capture and case', () => {
  it.each(inputs)('%s opens, leaks nothing, and is judged the same from its snapshot', async (input) => {
    const snapshot = await openSaved(sharedPath(input));
    expect(snapshot.origin.problems).toBeUndefined();
    const review = await reviewOf(snapshot);
    expect(review.detailProblems).toEqual([]);
    const written = { ...exportsOf(review), snapshot: snapshotTextOf(snapshot) };
    expect(Object.keys(written).filter((format) => leaks(written[format], 2))).toEqual([]);

    const judged = ({ verdict, findings, checks }) => ({
      verdict,
      findings: findings.map(({ id, severity, fingerprint }) => [id, severity, fingerprint]),
      checks: checks.map(({ id, outcome }) => [id, outcome]),
    });
    expect(judged(reportOf(await openDump({ saved: written.snapshot })))).toEqual(judged(review));
  });
});
