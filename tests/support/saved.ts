import { openPaths } from '../../src/cli/open-paths';

export const openSaved = (...paths: string[]) => openPaths(paths);
