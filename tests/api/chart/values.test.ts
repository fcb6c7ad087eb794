import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load, loadAll } from 'js-yaml';
import { expect, it } from 'vitest';
import { ROOT } from '../../shared';
import { run } from '../harness';
import { CHART } from './release';

const template = (...args: string[]) => run('helm', ['template', 'it', CHART, '--namespace', 'tools', ...args]);
const podsOf = async (...args: string[]) =>
  loadAll((await template(...args)).stdout).flatMap((object) => object?.spec?.template?.spec ?? []);
const imagesOf = async (...args: string[]) => [
  ...new Set((await podsOf(...args)).map(({ containers }) => containers[0].image)),
];

it('passes helm lint, ShellCheck and actionlint', async () => {
  const scripts = readdirSync(join(CHART, 'files')).filter((file) => file.endsWith('.sh'));
  const workflows = readdirSync(join(ROOT, '.github/workflows')).map((file) => `.github/workflows/${file}`);
  expect(await run('helm', ['lint', '--strict', CHART])).toMatchObject({ code: 0 });
  expect(await run('shellcheck', scripts, { cwd: join(CHART, 'files') })).toMatchObject({ code: 0, stdout: '' });
  expect(await run('actionlint', workflows)).toMatchObject({ code: 0, stdout: '' });
});

it("has the package's version", () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(load(readFileSync(join(CHART, 'Chart.yaml'), 'utf8'))).toMatchObject({ version, appVersion: version });
});

it('runs one image, by default the one built on the cluster', async () => {
  expect(await imagesOf()).toEqual(['image-registry.openshift-image-registry.svc:5000/tools/upgrade-readiness:latest']);
});

it('points every pod at a mirror', async () => {
  const digest = `sha256:${'a'.repeat(64)}`;
  const mirror = [
    '--set',
    `image.repository=mirror.example.com:8443/ur,image.digest=${digest},image.pullSecrets={login}`,
  ];
  expect(await imagesOf(...mirror)).toEqual([`mirror.example.com:8443/ur@${digest}`]);
  expect((await podsOf(...mirror)).map((pod) => pod.imagePullSecrets)).toEqual(Array(3).fill([{ name: 'login' }]));
});

it('renders for 4.12 and starts there from its version', async () => {
  const [server] = await podsOf('--kube-version', 'v1.25.4+a34b9e9');
  expect(server.containers[0].env).toContainEqual({ name: 'INSTALLED_KUBERNETES_MINOR', value: '25' });
});

it.each([
  ['--set', 'replicas=0', 'replicas'],
  ['--set', 'allowwrites=true', 'allowwrites'],
  ['--set-string', 'allowWrites=false', 'allowWrites'],
  ['--set', 'image.repository=example.com/ur:1.0', 'repository'],
  ['--set', 'image.digest=abc', 'digest'],
  ['--set', 'image.pullPolicy=Sometimes', 'pullPolicy'],
  ['--set', 'readerRole.groups={admins}', 'readerRole.create'],
  ['--kube-version', '1.24.0', 'kubeVersion'],
])('refuses %s %s', async (flag, value, named) => {
  expect(await template(flag, value)).toMatchObject({ code: 1, stderr: expect.stringContaining(named) });
});
