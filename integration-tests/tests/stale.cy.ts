import { itStandalone } from '../support/pages';

const verdictIs = (verdict) => cy.get(`[data-test=verdict][data-verdict=${verdict}]`, { timeout: 90_000 });

describe('a failing API server', () => {
  itStandalone('makes the page say what is stale and since when, and the page recovers by itself', () => {
    cy.openLive('healthy');
    verdictIs('ready');
    cy.isAccessible();

    // A frozen server keeps its connections open, so only the heartbeat can tell.
    cy.task('apiServer', 'freeze');
    verdictIs('incomplete');
    cy.byTest('stale')
      .should('contain', 'Node')
      .invoke('text')
      .should('match', /since .*\d\d:\d\d:\d\d/);
    cy.isAccessible();

    cy.task('apiServer', 'restart');
    verdictIs('ready');
    cy.byTest('stale').should('not.exist');

    cy.task('oc', `oc patch machineconfigpool master --type=merge -p '{"spec":{"paused":true}}'`);
    cy.byTest('verdict').should('not.have.attr', 'data-verdict', 'ready');
  });
});
