// Writes a must-gather of 2 GB as a folder, a tar.gz and a zip, and measures the built `check` on each.
// Run `npm run build:cli`, then `npx tsx bench/must-gather.mjs`. It needs tar and 3 GB in the temporary folder.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { Zip, ZipPassThrough } from 'fflate';
import { healthyCluster } from '../src/samples/healthy.ts';
import { asMustGather, typedList, yamlOf } from '../tests/support/dumps.ts';

const MB = 1e6;
const ROOT = 'must-gather.local.1/image';
const [NAMESPACES, PODS_EACH, EVENTS_EACH, CRDS, AUDIT_LOGS] = [70, 20, 300, 150, 6];

const hash = (seed) => createHash('sha1').update(String(seed)).digest('hex');
const times = (total, make) => Array.from({ length: total }, (_, index) => make(index));
const filler = (fields) =>
  Object.fromEntries(times(fields, (index) => [`f:field${index}`, { description: hash(index) }]));
const log = times(
  8000,
  (line) => `2025-10-14T09:00:00.0Z I1014 09:00:00 1 sync.go:${line}] Synced ${hash(line)} in ${line}ms\n`,
).join('');

/** The parts of a real one, in about their real shares: mostly logs, then YAML, of which only some is needed. */
function* contents() {
  const cluster = healthyCluster();
  const [{ spec, status }] = cluster.list('Pod');
  yield* Object.entries(asMustGather(cluster, ROOT));
  for (const namespace of times(NAMESPACES, (index) => `openshift-part-${index}`)) {
    const folder = `${ROOT}/namespaces/${namespace}`;
    const metadata = (name) => ({ name, namespace, managedFields: [{ fieldsV1: filler(120) }] });
    const pods = times(PODS_EACH, (index) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: metadata(`pod-${index}`),
      spec,
      status,
    }));
    const events = times(EVENTS_EACH, (index) => ({
      metadata: { name: hash(index), namespace },
      message: log.slice(0, 600),
    }));
    yield [`${folder}/core/pods.yaml`, yamlOf(typedList('Pod', pods))];
    yield [`${folder}/core/events.yaml`, yamlOf(typedList('Event', events))];
    yield [`${folder}/core/configmaps.yaml`, yamlOf(filler(8000))];
    for (const pod of pods) {
      const { name } = pod.metadata;
      yield [`${folder}/pods/${name}/${name}.yaml`, yamlOf(pod)];
      yield [`${folder}/pods/${name}/main/main/logs/current.log`, log];
    }
  }
  for (const name of times(CRDS, (index) => `things${index}.example.com`)) {
    const versions = [{ name: 'v1', served: true, schema: filler(1500) }];
    const crd = {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name },
      spec: { versions },
    };
    yield [`${ROOT}/cluster-scoped-resources/apiextensions.k8s.io/customresourcedefinitions/${name}.yaml`, yamlOf(crd)];
  }
  for (let index = 0; index < AUDIT_LOGS; index++)
    yield [`${ROOT}/host_service_logs/${index}/kubelet_service.log`, log.repeat(120)];
}

function write(work) {
  const zip = new Zip((_, chunk) => appendFileSync(join(work, 'must-gather.zip'), chunk));
  let bytes = 0;
  for (const [path, text] of contents()) {
    mkdirSync(dirname(join(work, path)), { recursive: true });
    writeFileSync(join(work, path), text);
    bytes += text.length;
    // Node's own deflate is several times faster than fflate's.
    const member = Object.assign(new ZipPassThrough(path), { compression: 8 });
    member.process = (data, isLast) => member.ondata(null, deflateRawSync(data, { level: 1 }), isLast);
    zip.add(member);
    member.push(Buffer.from(text), true);
  }
  zip.end();
  execFileSync('tar', ['-czf', 'must-gather.tar.gz', dirname(ROOT)], {
    cwd: work,
    env: { ...process.env, GZIP: '-1' },
    stdio: 'ignore',
  });
  return bytes;
}

const REPORT_USAGE = `data:text/javascript,import{writeSync}from'node:fs';process.on('exit',()=>writeSync(3,JSON.stringify(process.resourceUsage())))`;

function measure(path) {
  const command = join(import.meta.dirname, '../bin/upgrade-readiness.js');
  const { output } = spawnSync('node', ['--import', REPORT_USAGE, command, 'check', path, '--format', 'json'], {
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    maxBuffer: 100 * MB,
  });
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]);
  const { nodes, verdict } = JSON.parse(output[1]);
  return {
    'packed MB': statSync(path).isFile() ? Math.round(statSync(path).size / MB) : '',
    'CPU seconds': Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(1)),
    'peak MB': Math.round((maxRSS * 1024) / MB),
    nodes: nodes.length,
    verdict,
  };
}

const work = mkdtempSync(join(tmpdir(), 'must-gather-'));
try {
  console.log(`${Math.round(write(work) / MB)} MB unpacked; the goal is a peak under 500 MB.`);
  const inputs = [dirname(ROOT), 'must-gather.tar.gz', 'must-gather.zip'];
  console.table(Object.fromEntries(inputs.map((name) => [name, measure(join(work, name))])));
} finally {
  rmSync(work, { recursive: true });
}
