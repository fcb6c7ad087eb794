import { compareText, groupBy } from '../cluster/collections';
import type { MachineConfig, MachineConfigSpec } from '../cluster/objects/machine-config';
import { isAtLeast, type Minor } from '../cluster/version';

const lastOfEach = <T>(items: T[], keyOf: (item: T) => string | undefined): T[] =>
  [...groupBy(items, keyOf).values()].map((group) => group.at(-1) as T);

/** What the machine config controller of that release renders from these configs. */
export function mergeConfigs(configs: readonly MachineConfig[], release: Minor | undefined): MachineConfigSpec {
  const specs = [...configs]
    .sort((a, b) => compareText(a.metadata.name, b.metadata.name))
    .map(({ spec }) => spec ?? {});
  const kernelArguments = specs.flatMap((spec) => spec.kernelArguments ?? []);
  return {
    config: {
      ignition: { version: '3.2.0' },
      passwd: {
        users: lastOfEach(
          specs.flatMap(({ config }) => config?.passwd?.users ?? []),
          ({ name }) => name,
        ),
      },
      storage: {
        files: lastOfEach(
          specs.flatMap(({ config }) => config?.storage?.files ?? []),
          ({ path }) => path,
        ),
      },
      systemd: {
        units: lastOfEach(
          specs.flatMap(({ config }) => config?.systemd?.units ?? []),
          ({ name }) => name,
        ),
      },
    },
    kernelArguments: isAtLeast(release, 4, 14) ? kernelArguments : [...new Set(kernelArguments)],
    extensions: specs.flatMap((spec) => spec.extensions ?? []),
    osImageURL: specs.findLast((spec) => spec.osImageURL)?.osImageURL ?? '',
    kernelType: specs.find(({ kernelType }) => kernelType && kernelType !== 'default')?.kernelType ?? 'default',
    fips: specs.some((spec) => spec.fips),
  };
}
