import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ALL_CHECKS } from '../../src/checks/catalog';
import { ROOT } from '../shared';

const ids = ALL_CHECKS.map(({ id }) => id).sort();
const filesIn = (folder) => readdirSync(join(ROOT, folder), { recursive: true });
const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

it('lists every check once, under the name of its file', () => {
  const defining = filesIn('src/checks').filter(
    (file) => /\/[\w-]+\.ts$/.test(file) && read('src/checks', file).includes('defineCheck('),
  );
  expect(defining.map((file) => file.replace(/\.ts$/, '')).sort()).toEqual(ids);
});

it('has a test beside every check', () => {
  expect(ids.filter((id) => !existsSync(join(ROOT, 'src/checks', `${id}.test.ts`)))).toEqual([]);
});

it('has one entry in the reference for every check, and no other', () => {
  const headings = filesIn('docs/checks').flatMap((file) => [
    ...read('docs/checks', file).matchAll(/^### `([\w-]+\/[\w-]+)`/gm),
  ]);
  expect(headings.map(([, id]) => id).sort()).toEqual(ids);
});
