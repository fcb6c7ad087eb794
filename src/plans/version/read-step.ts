import type { Action } from '../action';
import type { Step } from '../plan';

/** A step that only looks. */
export const readStep = (id: string, action: Action, words: { title: string; why: string; look: string }): Step => ({
  id,
  title: words.title,
  why: words.why,
  action,
  verify: { text: words.look },
});
