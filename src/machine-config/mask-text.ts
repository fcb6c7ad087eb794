const MASK = '[masked]';

/** Hides credentials in a message or a log line. */
export const maskText = (text: string): string =>
  text
    .replace(/(:\/\/)[^\s/@:]+:[^\s/@]+@/g, `$1${MASK}@`)
    .replace(/(\\*"(?:auth|password|token)\\*"\s*:\s*\\*")[^"\\]+/gi, `$1${MASK}`);
