import { lazyPart } from '../shared/Part';

export { AcceptFinding } from '../review/AcceptFinding';
export { ExportMenu } from '../review/ExportMenu';
export { KeepAcceptances } from '../review/KeepAcceptances';
export { OpenDump } from '../review/OpenDump';

export const CompareView = lazyPart(async () => (await import('../review/CompareView')).CompareView);
