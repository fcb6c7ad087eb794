import type { Finding } from '../../report/report';
import { absent } from './absent';

export const ExportMenu = absent<object>();
export const OpenDump = absent<object>();
export const AcceptFinding = absent<{ finding: Finding }>();
export const KeepAcceptances = absent<object>();
export const CompareView = absent<object>();
