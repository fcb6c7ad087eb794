import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

const ROOT = path.resolve(__dirname, '../..');

let stage;

const task = (order) => async (argument) => {
  // The harness is an ES module, which Cypress cannot load into its own process.
  stage ??= fork('tests/console/live-stage.mts', {
    cwd: ROOT,
    execArgv: ['--import', 'tsx'],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  stage.send({ order, argument });
  const [{ value, error }] = await once(stage, 'message');
  if (error) throw new Error(error);
  return value;
};

/** `live` loads a sample and gives the address of `serve`; `oc` runs a command; `apiServer` is told to freeze, thaw or restart. */
export const liveTasks = { live: task('live'), oc: task('oc'), apiServer: task('apiServer') };
