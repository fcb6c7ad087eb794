import { expect, it } from 'vitest';
import { runOne } from '../../../tests/support/assess';
import { causesOf, MINOR, PATCH, withOverride } from '../../../tests/support/gated-clusters';
import { overridesCheck } from './overrides';

const run = (cluster, options) => runOne(overridesCheck, cluster, options);

it.each([MINOR, PATCH])('is the one cause for $to', (target) => {
  expect(causesOf(withOverride(), target)).toEqual(['gates/overrides']);
});

it('stays quiet for an override that is managed', () => {
  expect(run(withOverride(false)).outcome).toBe('pass');
});
