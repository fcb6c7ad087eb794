// Installs all that the tests need and the machine lacks.
import { setUp } from './setup/commands.mjs';
import { installCypress, installDisplay } from './setup/cypress.mjs';
import { installPackages } from './setup/packages.mjs';
import { installTools } from './setup/tools.mjs';

setUp([installPackages, installTools, installDisplay, installCypress]);
