// For Cypress: a real API server that takes orders from its parent process.
import { SAMPLES } from '../../src/samples/catalog';
import { startCluster } from '../api/harness';
import { loadSnapshot } from '../api/harness/snapshots';

const starting = startCluster();

const orders = {
  kubeconfig: (cluster, user) => cluster.kubeconfig(user),
  async load(cluster, { sample }) {
    cluster.thaw();
    await loadSnapshot(cluster, SAMPLES.find(({ id }) => id === sample).build());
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
