import { spawnSync } from 'node:child_process';
import path from 'node:path';

const SAMPLE_CLUSTER = `http://127.0.0.1:${process.env.SAMPLE_CLUSTER_PORT ?? 9001}`;
const TOOLS = path.resolve(__dirname, '../../.cache/tools/bin');

let kubeconfig;

async function load({ sample, allowWrites = false }) {
  const response = await fetch(`${SAMPLE_CLUSTER}/samples/${sample}?allowWrites=${allowWrites}`, { method: 'PUT' });
  if (!response.ok) throw new Error(await response.text());
  ({ kubeconfig } = await response.json());
  return null;
}

function address({ user = 'admin' }) {
  // A console without sign-in has one user.
  const variable = user === 'admin' ? 'CONSOLE_URL' : `${user.toUpperCase()}_CONSOLE_URL`;
  if (!process.env[variable]) throw new Error(`Set ${variable} to a console that runs as the user "${user}".`);
  return process.env[variable];
}

function oc(command: string) {
  if (!kubeconfig) throw new Error('Load a sample first.');
  const env = { ...process.env, KUBECONFIG: kubeconfig, PATH: process.env.PATH + path.delimiter + TOOLS };
  const { status, stdout, stderr } = spawnSync('bash', ['-c', command], { env, encoding: 'utf8' });
  return { code: status, stdout, stderr };
}

/** The tasks of live-cluster.ts, for real consoles in front of `npm run sample-cluster`. */
export const consoleTasks = { address, load, oc };
