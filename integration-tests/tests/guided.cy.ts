import { itStandalone, tab } from '../support/pages';

function playToTheEnd() {
  cy.byTest('wizard-next').click();
  cy.byTest('wizard-page').then((page) => {
    if (page.attr('data-page') === 'result') return;
    if (page.find('[data-test=step-state][data-state=open]').length) cy.byTest('play-step').click();
    cy.byTest('step-state').invoke('attr', 'data-state').should('be.oneOf', ['done', 'confirmed']);
    playToTheEnd();
  });
}

describe('the guided upgrade', () => {
  itStandalone('forecasts a canary strategy and sees it through', () => {
    cy.openSample('healthy', tab('guided'));
    cy.get('#ur-strategy-canary').check();
    cy.get('#ur-max-unavailable').clear().type('2');
    cy.byTest('forecast').should('contain', '2 in all, 2 at a time').and('contain', '80 min');
    cy.byTest('start-guided').click();
    cy.byTest('leads-to');
    cy.byTest('download-script').click();
    cy.readFile('downloads/guided-upgrade.sh').should('contain', 'oc adm upgrade --to=4.19.9');

    cy.byTest('wizard-next').click();
    cy.byTest('step-connect').should('contain', 'master-0');
    cy.byTest('proof').type('snapshot_1.db.part');
    cy.byTest('step-state').should('have.attr', 'data-state', 'open');
    cy.byTest('proof').clear().type('snapshot_1.db static_kuberesources_1.tar.gz', { delay: 0 });
    cy.byTest('step-state').should('have.attr', 'data-state', 'confirmed');
    playToTheEnd();
    cy.byTest('verdict-now').should('contain', 'Ready');
    cy.byTest('wizard').should('contain', '4.19.9').and('not.contain', 'Steps still open');
  });

  it('does not start from a blocked verdict', () => {
    cy.openSample('operator-latch', tab('guided'));
    cy.byTest('guided-refusal');
    cy.byTest('start-guided').should('not.exist');
  });
});
