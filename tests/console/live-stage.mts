// For Cypress: a real API server, and `serve` in front of it for each user. It takes orders from its parent process.
import { SAMPLES } from '../../src/samples/catalog';
import { startServe } from '../../integration-tests/support/demo-server';
import { startCluster } from '../api/harness';
import { loadSnapshot } from '../api/harness/snapshots';

const starting = startCluster();
const served = new Map();

const orders = {
  async live(cluster, { sample, user = 'admin', allowWrites = false }) {
    cluster.thaw();
    await loadSnapshot(cluster, SAMPLES.find(({ id }) => id === sample).build());
    const args = ['--kubeconfig', cluster.kubeconfig(user), ...(allowWrites ? ['--allow-writes'] : [])];
    if (!served.has(args.join())) served.set(args.join(), startServe(args));
    return served.get(args.join());
  },
  oc: (cluster, command) => cluster.sh(command),
  apiServer: (cluster, order) => cluster[order](),
};

process.on('message', async ({ order, argument }) => {
  try {
    process.send({ value: (await orders[order](await starting, argument)) ?? null });
  } catch (error) {
    process.send({ error: error.message });
  }
});
process.on('disconnect', async () => {
  await (await starting).stop();
  process.exit();
});
