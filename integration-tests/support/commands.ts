import { inConsole, PAGE } from './pages';

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace
  namespace Cypress {
    interface Chainable {
      /** Shows a sample, in our own host or loaded into the console's cluster, and waits until it is judged. */
      openSample(id: string, path?: string): Chainable<void>;
      /** The same on a real API server, which `cy.task('oc', command)` reaches too. In a console it is `openSample`. */
      openLive(id: string, options?: { path?: string; user?: string; allowWrites?: boolean }): Chainable<void>;
      /** Waits until no part of the view is loading. */
      settled(): Chainable<void>;
      /** By `data-test`. */
      byTest(name: string): Chainable<JQuery>;
      /** No axe violation in what we draw, dialogs included. */
      isAccessible(): Chainable<void>;
    }
  }
}

Cypress.Commands.add('openSample', (id, path = PAGE) => {
  if (inConsole) cy.task('loadSample', id);
  cy.visit(inConsole ? path : `${path}${path.includes('?') ? '&' : '?'}sample=${id}`);
  cy.settled();
});

Cypress.Commands.add('openLive', (sample, { path = PAGE, ...options } = {}) => {
  if (inConsole) return cy.openSample(sample, path);
  cy.task('live', { sample, ...options }, { timeout: 180_000 }).then((signInUrl) => {
    cy.request({ url: signInUrl, log: false });
    cy.visit(new URL(path, signInUrl).href);
  });
  cy.settled();
});

Cypress.Commands.add('settled', () => {
  cy.get('#ur-view', { timeout: 60_000 }).should('exist');
  cy.get('.ur-scope [data-test=loading], .ur-scope [data-test=pending]', { timeout: 60_000 }).should('not.exist');
});

Cypress.Commands.add('byTest', (name) => cy.get(`[data-test="${name}"]`));

Cypress.Commands.add('isAccessible', () => {
  cy.window({ log: false }).then((window) => {
    if (!('axe' in window)) cy.injectAxe({ axeCorePath: '../node_modules/axe-core/axe.min.js' });
  });
  cy.checkA11y(inConsole ? '.ur-scope' : undefined, undefined, (violations) => {
    const lines = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    throw new Error(`axe found:\n${lines.join('\n')}`);
  });
});
