import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createDecoder, decodeContents, MAX_DECODED_BYTES } from './data-url';

const SEED = { seed: 4122 };
const base64 = (bytes) => `data:text/plain;charset=utf-8;base64,${Buffer.from(bytes).toString('base64')}`;
const percent = (bytes) => `data:,${[...bytes].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join('')}`;

it('decodes any bytes in each encoding', () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ maxLength: 300 }),
      fc.constantFrom(base64, percent),
      fc.boolean(),
      (bytes, encode, packed) => {
        const contents = packed ? { source: encode(gzipSync(bytes)), compression: 'gzip' } : { source: encode(bytes) };
        expect([...decodeContents(contents).bytes]).toEqual([...bytes]);
      },
    ),
    SEED,
  );
});

it('answers any text with bytes or a problem', () => {
  const source = fc
    .tuple(fc.constantFrom('', 'data:', 'data:,', 'data:;base64,', 'data:,%'), fc.string())
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(source, fc.constantFrom('', 'gzip', 'xz'), (each, compression) => {
      const { bytes, problem } = decodeContents({ source: each, compression });
      return (bytes === undefined) !== (problem === undefined);
    }),
    SEED,
  );
});

it('keeps a plus, and names what is wrong', () => {
  const cut = gzipSync('some text that is long enough\n'.repeat(40)).subarray(0, -12);
  expect(Buffer.from(decodeContents({ source: 'data:,a+b%20c' }).bytes).toString()).toBe('a+b c');
  expect(decodeContents({ source: 'data:,100%' }).problem).toBe('undecodable');
  expect(decodeContents({ source: base64(cut), compression: 'gzip' }).problem).toBe('undecodable');
  expect(decodeContents({ source: 'https://example.com/a' }).problem).toBe('remote');
});

it('refuses a gzip bomb, and after a few of them unpacks no more', () => {
  const source = base64(gzipSync(Buffer.alloc(MAX_DECODED_BYTES + 1), { level: 1 }));
  const decode = createDecoder();
  expect(decode({ source: 'data:,small' }).problem).toBeUndefined();
  for (let bombs = 0; bombs < 4; bombs++) expect(decode({ source, compression: 'gzip' }).problem).toBe('too-large');
  expect(decode({ source: 'data:,small' }).problem).toBe('too-large');
});
