import type { Condition } from './objects/meta';

type Conditioned = { status?: { conditions?: Condition[] } } | undefined;

export const condition = (object: Conditioned, type: string): Condition | undefined =>
  object?.status?.conditions?.find((candidate) => candidate.type === type);

export const isTrue = (object: Conditioned, type: string): boolean => condition(object, type)?.status === 'True';

export const isFalse = (object: Conditioned, type: string): boolean => condition(object, type)?.status === 'False';

/** `Ready=False (KubeletNotReady): message` */
export const conditionText = ({ type, status, reason, message }: Condition): string =>
  `${type}=${status}${reason ? ` (${reason})` : ''}${message ? `: ${message}` : ''}`;
