import { digest } from '../cluster/digest';
import { MCO_PREFIX } from '../cluster/nodes';
import type { MachineConfig } from '../cluster/objects/machine-config';
import { matchesSelector } from '../cluster/selector';
import type { Snapshot } from '../cluster/snapshot';
import { updateState } from '../cluster/update';
import { mergeConfigs } from './merge';

const apiVersion = 'machineconfiguration.openshift.io/v1';

/** Plays the render controller: the pool's `spec` comes to name the merge of its MachineConfigs. */
export function renderPool(snapshot: Snapshot, poolName: string): Snapshot {
  const pool = snapshot.get('MachineConfigPool', poolName);
  const sources = snapshot
    .list('MachineConfig')
    .filter(({ metadata }) => matchesSelector(pool?.spec?.machineConfigSelector, metadata.labels));
  const { parsed, version = '' } = updateState(snapshot);
  const spec = mergeConfigs(sources, parsed);
  const name = `rendered-${poolName}-${digest(JSON.stringify(spec), 32)}`;
  const rendered: MachineConfig = snapshot.get('MachineConfig', name) ?? {
    apiVersion,
    kind: 'MachineConfig',
    metadata: {
      name,
      creationTimestamp: sources
        .map(({ metadata }) => metadata.creationTimestamp ?? '')
        .sort()
        .at(-1),
      annotations: { [`${MCO_PREFIX}release-image-version`]: version },
      ownerReferences: [
        { apiVersion, kind: 'MachineConfigPool', name: poolName, uid: pool?.metadata.uid, controller: true },
      ],
    },
    spec,
  };
  const source = sources.map(({ metadata }) => ({ apiVersion, kind: 'MachineConfig', name: metadata.name }));
  return snapshot.with('MachineConfig', rendered).edit({ kind: 'MachineConfigPool', name: poolName }, (copy) => {
    copy.spec = { ...copy.spec, configuration: { name, source } };
  });
}
