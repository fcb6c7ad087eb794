const KEYS = { Tab: 9, Enter: 13, Escape: 27, ArrowDown: 40 };

/** Goes through the browser's own input. Cypress's simulated keys move no focus and press no button. */
export function pressKey(key: keyof typeof KEYS) {
  const params = { key, code: key, windowsVirtualKeyCode: KEYS[key], text: key === 'Enter' ? '\r' : undefined };
  for (const type of ['keyDown', 'keyUp']) {
    const event = { command: 'Input.dispatchKeyEvent', params: { ...params, type } };
    cy.then(() => Cypress.automation('remote:debugger:protocol', event));
  }
}

/** Presses Tab until the element with this `data-test` has the focus. */
export function tabTo(name: string, presses = 30) {
  pressKey('Tab');
  cy.document({ log: false }).then(({ activeElement }) => {
    if (activeElement.getAttribute('data-test') === name) return;
    expect(presses, `presses left to reach ${name}`).to.be.above(0);
    tabTo(name, presses - 1);
  });
}
