import type { Kind } from '../../cluster/kinds';
import { scopeKey, type Need } from '../../cluster/need';
import { Table } from '../../cluster/table';
import { Feed } from './feed';
import { READ, type Link } from './read-objects';
import { isNarrow, widen, widerNeeds } from './widen';

const isUsable = (feed: Feed | undefined): feed is Feed => feed !== undefined && feed.knowledge?.state !== 'forbidden';

const breadth = (need: Need): number =>
  isNarrow(need) ? 0 : 1 + (need.namespace ? 0 : 2) + (need.metadataOnly ? 0 : 1);

/** The fewest feeds that answer all that was asked about one kind. */
export class KindReader {
  /** By `scopeKey`. */
  readonly feeds = new Map<string, Feed>();

  constructor(
    private readonly kind: Kind,
    private readonly link: Link,
    private readonly onChange: () => void,
  ) {}

  /** Whether any of it was new. */
  async read(needs: Need[]): Promise<boolean> {
    const unanswered = needs.filter((need) => !this.feedFor(need));
    if (unanswered.length > 0) {
      const held = [...this.feeds.values()].filter(isUsable).map(({ need }) => need);
      const wanted = [...widen(this.kind, [...held, ...unanswered]), ...unanswered];
      for (const need of wanted.sort((a, b) => breadth(b) - breadth(a))) this.open(need);
    }
    await Promise.all(needs.map((need) => this.readOne(need)));
    return unanswered.length > 0;
  }

  /** Reads again whatever could hold something of this scope. */
  async refresh(need: Need): Promise<void> {
    const differs = (a?: string, b?: string) => a !== undefined && b !== undefined && a !== b;
    const overlaps = ({ need: own }: Feed) => !differs(own.namespace, need.namespace) && !differs(own.name, need.name);
    await Promise.all([...this.feeds.values()].filter(overlaps).map((feed) => feed.reload()));
  }

  /** Whole objects win over names, and newer readings over older ones. */
  table(): Table {
    const isWhole = ({ need }: Feed) => Number(!need.metadataOnly);
    const feeds = [...this.feeds.values()].sort((a, b) => isWhole(a) - isWhole(b) || a.confirmedAt - b.confirmedAt);
    const known = feeds.flatMap(({ need, knowledge }) => (knowledge ? [[scopeKey(need), knowledge] as const] : []));
    return Table.of(
      feeds.flatMap(({ objects }) => [...objects.values()]),
      Object.fromEntries(known),
    );
  }

  dropUnused(askedBefore: number): void {
    this.drop((feed) => isNarrow(feed.need) && feed.askedAt < askedBefore);
  }

  private async readOne(need: Need): Promise<void> {
    // One who may not list everything may still read a part.
    for (let feed = this.open(need), last; feed !== last; feed = this.open(need)) {
      (last = feed).askedAt = Date.now();
      await feed.ready();
    }
  }

  private feedFor(need: Need): Feed | undefined {
    const wider = widerNeeds(need).map((each) => this.feeds.get(scopeKey(each)));
    const own = this.feeds.get(scopeKey(need));
    return wider.find((feed) => feed?.knowledge === READ) ?? own ?? wider.find(isUsable);
  }

  private open(need: Need): Feed {
    const found = this.feedFor(need);
    if (found) return found;
    const feed = new Feed(need, this.link, (changed) => this.changed(changed));
    this.feeds.set(scopeKey(need), feed);
    return feed;
  }

  private changed(feed: Feed): void {
    if (feed.knowledge === READ && !isNarrow(feed.need) && this.feeds.size > 1) {
      this.drop((other) => this.feedFor(other.need) !== other);
      if (feed.need.metadataOnly) this.refreshBehind(feed);
    }
    this.onChange();
  }

  /** A bare name that is newer than a list of whole objects would pass for one of them. */
  private refreshBehind(names: Feed): void {
    const isBehind = (feed: Feed) => feed.knowledge === READ && feed.confirmedAt < names.confirmedAt;
    for (const feed of this.feeds.values()) {
      const isSettled = feed.need.name !== undefined && feed.objects.size > 0;
      if (!feed.need.metadataOnly && !isSettled && isBehind(feed)) feed.hurry();
    }
  }

  private drop(isSpare: (feed: Feed) => boolean): void {
    for (const [key, feed] of this.feeds) {
      if (!isSpare(feed)) continue;
      feed.rest();
      this.feeds.delete(key);
      this.onChange();
    }
  }
}
