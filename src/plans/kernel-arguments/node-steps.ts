import type { Context } from '../../cluster/context';
import { poolOf } from '../../cluster/nodes';
import { MINUTE } from '../../cluster/time';
import { parsePasted } from '../../machine-config/command-line';
import { absentFrom, commonTo, keyOf, splitArguments } from '../../machine-config/kernel-arguments';
import type { NodeAction } from '../action';
import { ocChange, ocGet } from '../actions';
import { uncordonStep } from '../nodes/uncordon';
import type { Step } from '../plan';
import { sh, type Script } from '../script';
import { withCordon } from './node-effects';
import { withPoolRolled } from './pausing';

/** Without an address the node is reached by `oc debug`. */
export interface Reach {
  name: string;
  address?: string;
}

export const onNode = ({ name, address }: Reach, script: Script): NodeAction => ({
  type: 'node',
  node: name,
  ssh: address,
  script,
});

export const changeNode = (reach: Reach, script: Script): NodeAction => ({ ...onNode(reach, script), changes: true });

export interface Edit {
  add: string[];
  drop: string[];
}

/** `--append-if-missing` goes by the key alone, so it would skip a key that stays there with another value. */
export function editArguments({ add, drop }: Edit, beside: readonly string[] = []): Script {
  const all = [...add, ...drop, ...beside];
  const sharesKey = (argument: string) => all.some((other) => other !== argument && keyOf(other) === keyOf(argument));
  return sh`rpm-ostree kargs ${[
    ...drop.map((argument) => `--delete=${argument}`),
    ...add.map((argument) => `${sharesKey(argument) ? '--append' : '--append-if-missing'}=${argument}`),
  ]}`;
}

export const thenReboot = (script: Script): Script => sh`${script} &&\nsystemctl reboot`;

/** Whether pasted output of `cat /proc/cmdline` shows the edit. */
export const showsEdit =
  ({ add, drop }: Edit) =>
  (output: string): boolean => {
    const booted = splitArguments(parsePasted(output) ?? '');
    return booted.length > 0 && absentFrom(add, booted).length === 0 && commonTo(drop, booted).length === 0;
  };

export function drainStep(context: Context, name: string, why: string): Step {
  const { t } = context;
  return {
    id: 'drain',
    title: t('Drain node {{node}}', { node: name }),
    why: `${why} ${t('As in any update, this deletes emptyDir data and pods that have no controller.')}`,
    action: ocChange('adm', 'drain', name, '--ignore-daemonsets', '--delete-emptydir-data', '--force', '--timeout=30m'),
    undo: ocChange('adm', 'uncordon', name),
    verify: {
      text: t('It ends with "drained", and the node is SchedulingDisabled.'),
      action: ocGet({ kind: 'Node', name }),
    },
    risk: 'medium',
    takesDown: name,
    effect: (after) => withCordon(after, name, context.now - MINUTE),
  };
}

/** With the node back in service its pool goes on. */
export function returnStep(context: Context, name: string): Step {
  const step = uncordonStep(context, name);
  const pool = poolOf(context.snapshot, name)?.metadata.name ?? '';
  return { ...step, effect: (after) => withPoolRolled(step.effect?.(after) ?? after, pool) };
}
