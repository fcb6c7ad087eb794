import type { MachineConfigSpec } from '../cluster/objects/machine-config';
import type { Translate } from '../cluster/translate';
import type { Decoder } from './data-url';
import { entriesOf } from './kernel-arguments';
import { isEmpty, type Difference, type Part } from './parts';

const KERNEL_TYPES = ['realtime', '64k-pages'];

function fileRefusal(t: Translate, { name: path, attributes, contents }: Part, decode: Decoder): string | undefined {
  if (attributes.append) return t('File {{path}} uses append, which the daemon does not support.', { path });
  if (!path.startsWith('/')) return t('The path of file {{path}} is not absolute.', { path });
  if (path === '/run/machine-config-daemon-force') return t('The force file cannot be written by a config.');
  const { problem } = decode(contents);
  if (problem === 'remote') return t('File {{path}} has a remote source; only data URLs are supported.', { path });
  return problem === 'undecodable' ? t('The contents of file {{path}} cannot be decoded.', { path }) : undefined;
}

function userRefusal(t: Translate, name: string, to: MachineConfigSpec): string | undefined {
  if (name !== 'core') return t('User {{name}} cannot be changed: only core can.', { name });
  const user = entriesOf(to.config?.passwd?.users).find((each) => each.name === name);
  const others = Object.entries(user ?? {}).filter(
    ([field]) => !['name', 'sshAuthorizedKeys', 'passwordHash'].includes(field),
  );
  return others.some(([, value]) => !isEmpty(value))
    ? t('Of user core, only SSH keys and the password hash can be changed.')
    : undefined;
}

/** Why the operator will not apply a change to running nodes (pkg/controller/common/reconcile.go). */
export function refusalOf(
  t: Translate,
  { section, name, after }: Difference,
  to: MachineConfigSpec,
  decode: Decoder,
): string | undefined {
  switch (section) {
    case 'fips':
      return t('FIPS mode cannot be changed on a running cluster.');
    case 'ignition':
      return name === 'storage.links' && !after
        ? undefined
        : t('The Ignition section {{name}} cannot be changed after installation.', { name });
    case 'kernel-type':
      return after && !KERNEL_TYPES.includes(to.kernelType ?? '')
        ? t('{{type}} is no kernel type.', { type: String(to.kernelType) })
        : undefined;
    case 'user':
      return after && userRefusal(t, name, to);
    case 'file':
      return after && fileRefusal(t, after, decode);
    default:
      return undefined;
  }
}
