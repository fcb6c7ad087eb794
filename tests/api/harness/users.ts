import { randomUUID } from 'node:crypto';

/** `reader` reads all but Secrets, `limited` cannot read MachineConfigs either, and `nobody` has no role. */
export const USERS = ['admin', 'reader', 'limited', 'nobody'] as const;
export type User = (typeof USERS)[number];

export const newTokens = () => Object.fromEntries(USERS.map((user) => [user, randomUUID()]));

export const tokenFile = (tokens: Record<User, string>) =>
  USERS.map((user) => `${tokens[user]},${user},${user},${user === 'admin' ? 'system:masters' : 'testers'}\n`).join('');

export const kubeconfigFor = (user: string, token: string, server: string, ca: string) => ({
  apiVersion: 'v1',
  kind: 'Config',
  'current-context': user,
  clusters: [{ name: 'test', cluster: { server, 'certificate-authority-data': Buffer.from(ca).toString('base64') } }],
  users: [{ name: user, user: { token } }],
  contexts: [{ name: user, context: { cluster: 'test', user } }],
});

const RBAC = 'rbac.authorization.k8s.io';
const CLOSED = { reader: ['secrets'], limited: ['secrets', 'machineconfigs'] };

/** RBAC cannot say "all but one", so the two roles list what the server has. */
export async function readerRoles(client) {
  const core = (await client.must('GET', '/api/v1')).resources.map(({ name }) => name);
  const { groups } = await client.must('GET', '/apis');
  const crds = (await client.must('GET', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions')).items;
  const custom = new Set(crds.map(({ spec }) => spec.group));
  const verbs = ['get', 'list', 'watch'];
  const all = [
    ...core.filter((name) => !name.includes('/') || name === 'pods/log').map((name) => ['', name]),
    ...groups.filter(({ name }) => !custom.has(name)).map(({ name }) => [name, '*']),
    ...crds.map(({ spec }) => [spec.group, spec.names.plural]),
  ];
  return Object.entries(CLOSED).flatMap(([name, closed]) => [
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRole',
      metadata: { name },
      rules: all
        .filter(([, resource]) => !closed.includes(resource))
        .map(([group, resource]) => ({ apiGroups: [group], resources: [resource], verbs })),
    },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRoleBinding',
      metadata: { name },
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
      subjects: [{ apiGroup: RBAC, kind: 'User', name }],
    },
  ]);
}
