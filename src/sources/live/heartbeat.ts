import { VERSION_PATH } from './api';
import { codeOf, messageOf } from './client';
import type { Link } from './read-objects';
import { backOff } from './timing';

/** Notices a server that has stopped answering, which an open socket never says. */
export class Heartbeat {
  /** Why the server counts as down, for as long as it does. */
  silence?: string;
  private dueAt: number;
  private failures = 0;

  constructor(
    private readonly link: Link,
    private readonly onAnswer: (askedAt: number) => void,
  ) {
    this.dueAt = Date.now() + link.timing.heartbeat;
  }

  advance(now: number): void {
    if (now >= this.dueAt) void this.beat(now);
  }

  private async beat(now: number): Promise<void> {
    const { api, client, timing } = this.link;
    this.dueAt = Infinity;
    try {
      await client.call({
        send: (signal) => api.fetch(VERSION_PATH, { signal, cache: 'no-store' }),
        parse: (response) => response.text(),
        brief: true,
        urgent: true,
      });
    } catch (error) {
      // A refusal is an answer too, unless it is of the login.
      if (![403, 404, 429].includes(codeOf(error))) {
        this.dueAt = Date.now() + Math.min(timing.heartbeat, backOff(timing, ++this.failures));
        this.silence = messageOf(error);
        return;
      }
    }
    this.failures = 0;
    this.silence = undefined;
    this.dueAt = Date.now() + timing.heartbeat;
    this.onAnswer(now);
  }
}
