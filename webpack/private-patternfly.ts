import type { LoaderContext } from 'webpack';

const DARK = ':is(.pf-theme-dark, .pf-v5-theme-dark, .pf-v6-theme-dark)';

/** Gives classes and component variables a prefix that no console's own PatternFly uses. */
export const renamePrefix = (source: string): string =>
  source.replace(/pf-v6-(?!theme-)/g, 'ur-v6-').replace(/\.pf-v6-theme-dark\b/g, DARK);

/** Tokens keep their names and lose all specificity, so that those of a PatternFly 6 console win. */
export const yieldTokens = (css: string): string =>
  css
    // Only consoles that define these tokens themselves offer high contrast.
    .replace(/^:root:where\(\.pf-v6-theme-high-contrast[^}]*\}/gm, '')
    .replace(/^(:root|:is)([^{]*?) \{/gm, ':where($1$2) {');

/** Our tokens apply only in consoles before 4.19. Their fonts have no medium weight, and their dark is another grey. */
export const fitOlderConsoles = (css: string): string =>
  css
    .replace(/(--pf-t--global--font--weight--body--bold): [^;]+/g, '$1: 700')
    .replace(
      /(--pf-t--global--background--color--primary--default): ([^;]+)/g,
      '$1: var(--pf-v5-global--BackgroundColor--100, var(--pf-global--BackgroundColor--100, $2))',
    );

export default function privatePatternFly(this: LoaderContext<unknown>, source: string): string {
  if (this.resourcePath.endsWith('patternfly-variables.css'))
    return renamePrefix(yieldTokens(fitOlderConsoles(source)));
  return renamePrefix(source);
}
