import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseLargeList } from './large-list';

async function* chunked(text, size) {
  const bytes = Buffer.from(text);
  yield bytes.subarray(0, 120);
  for (let at = 120; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

const words = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(',{"apiVersion"', '],"items":[', '\ufeff€😀'));
const item = fc.record({ apiVersion: words, owners: fc.array(fc.record({ apiVersion: words }), { maxLength: 7 }) });
const listOf = (items) => ({ apiVersion: 'v1', items: [{ apiVersion: 'v1' }, ...items], kind: 'List' });

it('gives what JSON.parse gives, wherever the pieces end', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(item),
      fc.constantFrom(0, 4),
      fc.integer({ min: 1, max: 300 }),
      async (items, indent, size) => {
        const text = JSON.stringify(listOf(items), null, indent);
        expect(await parseLargeList(chunked(text, size))).toEqual(JSON.parse(text));
      },
    ),
    { seed: 7, numRuns: 300 },
  ));

it('declines all that is not one sound list', async () => {
  const text = JSON.stringify(listOf(Array(50).fill({ apiVersion: 'v1' })));
  const others = [
    text.slice(0, -30),
    text + text,
    `$ oc get\n${text}`,
    `{"inner":${text}}`,
    'apiVersion: v1\nitems: []',
    '',
  ];
  for (const other of others) expect(await parseLargeList(chunked(other, 64)), other).toBeUndefined();
});
