import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { get } from 'node:https';
import { basename, delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from '../../shared';
import type { TestCluster } from '../harness';
import { freePort, startServer, TOOLS } from '../harness/processes';
import { layOutPod } from './pods';
import { inRelease } from './release';

// A user from OpenShift's range, who owns no file and has no entry in /etc/passwd.
const POD_USER = process.getuid() === 0 ? { uid: 1000650000, gid: 0 } : {};

/** The checkout may lie where the pod's user cannot look, so an nginx from there is copied, with its libraries. */
function withNginx(root: string) {
  const program = join(TOOLS, 'sbin/nginx');
  if (!existsSync(program)) return { PATH: process.env.PATH };
  cpSync(program, `${root}/sbin/nginx`);
  for (const [, library] of execFileSync('ldd', [program], { encoding: 'utf8' }).matchAll(/=> (.+) \(/g)) {
    if (library.startsWith(TOOLS)) cpSync(library, `${root}/lib/${basename(library)}`, { dereference: true });
  }
  return { PATH: `${root}/sbin${delimiter}${process.env.PATH}`, OPENSSL_CONF: '/dev/null' };
}

/** Runs the installed Deployment's command, with a real nginx and the built plugin. */
export async function startWebServer(cluster: TestCluster, overrides = {}) {
  const { annotations } = (await cluster.get(inRelease('v1', 'Service'))).metadata;
  const secret = inRelease('v1', 'Secret', annotations['service.beta.openshift.io/serving-cert-secret-name']);
  await cluster.load([{ ...secret, stringData: { 'tls.crt': cluster.tls.cert, 'tls.key': cluster.tls.key } }]);
  const pod = await layOutPod(cluster, await cluster.get(inRelease('apps/v1', 'Deployment')));
  cpSync(join(ROOT, 'dist/plugin'), `${pod.root}/opt/app-root/src`, { recursive: true });

  const port = await freePort();
  const request = (path: string, ca = cluster.tls.cert) =>
    new Promise((resolve, reject) =>
      get({ host: '127.0.0.1', port, path, ca, agent: false }, async (response) =>
        resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
      ).on('error', reject),
    );
  const isReady = async () => (await request(pod.container.readinessProbe.httpGet.path)).status === 200;
  const { child, stop } = await startServer(pod.command[0], pod.command.slice(1), isReady, {
    ...POD_USER,
    cwd: pod.root,
    killSignal: 'SIGTERM',
    env: { ...pod.env, ...withNginx(pod.root), PORT: String(port), POLL_SECONDS: '0.2', ...overrides },
  });
  return {
    ...pod,
    request,
    stop: async () => {
      await stop();
      rmSync(pod.root, { recursive: true, force: true });
      return child.exitCode;
    },
  };
}
