/** Clicks, and yields the name and the content of the file that the page hands to the browser. */
export function downloadBy(button: string) {
  const saved = [];
  cy.window().then((window) => {
    const blobs = new Map();
    const { createObjectURL } = window.URL;
    window.URL.createObjectURL = (blob) => {
      const url = createObjectURL(blob);
      blobs.set(url, blob);
      return url;
    };
    window.HTMLAnchorElement.prototype.click = function () {
      saved.push({ name: this.download, blob: blobs.get(this.href) });
    };
  });
  cy.byTest(button).click();
  return cy
    .wrap(saved, { timeout: 60_000 })
    .should('have.length', 1)
    .then(async ([{ name, blob }]) => ({ name, blob, text: await blob.text() }));
}

export const fileOf = (fileName: string, content) => ({ fileName, contents: Cypress.Buffer.from(content) });
