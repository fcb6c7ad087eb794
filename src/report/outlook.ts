import type { Context } from '../cluster/context';

/** What a report tells beside its findings. */
export interface Outlook {
  installing: boolean;
}

export const outlookOf = (context: Context): Outlook => ({ installing: context.update.installing });
