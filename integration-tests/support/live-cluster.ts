import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { startServe } from './demo-server';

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

const served = new Map();

async function address({ user = 'admin', allowWrites = false }) {
  const args = ['--kubeconfig', await task('kubeconfig')(user), ...(allowWrites ? ['--allow-writes'] : [])];
  if (!served.has(args.join())) served.set(args.join(), startServe(args));
  return served.get(args.join());
}

/** `address` is that of `serve`; `load` loads a sample; `oc` runs a command; `apiServer` is told to freeze, thaw or restart. */
export const liveTasks = { address, load: task('load'), oc: task('oc'), apiServer: task('apiServer') };
