// `npm test` sets up and runs every stage; `npm test -- lint unit` runs those alone.
import { setUp, succeeds } from './setup/commands.mjs';
import { installCypress, installDisplay } from './setup/cypress.mjs';
import { installPackages } from './setup/packages.mjs';
import { installTools } from './setup/tools.mjs';

// The npm script of each stage, and what it needs beside the npm packages.
const STAGES = {
  lint: { script: 'lint' },
  format: { script: 'format:check' },
  types: { script: 'typecheck' },
  locales: { script: 'locales:check' },
  knip: { script: 'knip' },
  build: { script: 'build' },
  unit: { script: 'test:unit', needs: [installTools] },
  api: { script: 'test:api', needs: [installTools] },
  e2e: { script: 'test:e2e', needs: [installTools, installDisplay, installCypress] },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STAGES);
const unknown = names.find((name) => !Object.hasOwn(STAGES, name));
if (unknown) {
  console.error(`There is no stage "${unknown}". The stages are: ${Object.keys(STAGES).join(', ')}.`);
  process.exit(2);
}

setUp([...new Set([installPackages, ...names.flatMap((name) => STAGES[name].needs ?? [])])]);

const results = names.map((name) => {
  console.log(`\n== ${name}`);
  const start = Date.now();
  const passed = succeeds('npm', ['run', '--silent', STAGES[name].script]);
  return { name, passed, seconds: Math.round((Date.now() - start) / 1000) };
});

console.log();
for (const { name, passed, seconds } of results) console.log(`${passed ? 'passed' : 'FAILED'}  ${name} (${seconds} s)`);
process.exit(results.every(({ passed }) => passed) ? 0 : 1);
