package dev.linewise.internal.io.storage;

import dev.linewise.internal.io.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object with few requests and few spare bytes. A store sends what a request asks for,
 * needed or not, and each request costs as much time as a megabyte does. So every request is for an
 * exact range and is read to its end, and recent ranges are kept for the next reader.
 *
 * <p>A small object is fetched whole, and so is a block from the middle of a larger one. Any other
 * stream may be left early, so it fetches in steps that double.
 */
public final class RangeCache {
  /** Makes one request. */
  public interface Fetcher {
    void fetch(long from, byte[] target) throws IOException;
  }

  /** What one thread should take at a time. */
  public static final int BLOCK = 4 << 20;

  private static final int SMALL_OBJECT = 1 << 20;
  private static final int SHORTEST = 64 << 10;
  private static final int LONGEST = 8 << 20;

  /** A short range is lengthened by at most this part of what has been fetched of the object. */
  private static final int SPARE_PART = 16;

  /** For all objects together. */
  private static final long MOST_KEPT = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);

  private record Kept(WeakReference<RangeCache> cache, long from, int size) {}

  /** Oldest first. It also guards {@link #keptBytes}. */
  private static final Deque<Kept> KEPT = new ArrayDeque<>();

  private static long keptBytes;

  private static final class Range {
    final long from;
    final long to;
    byte @Nullable [] bytes;

    Range(long from, long to) {
      this.from = from;
      this.to = to;
    }
  }

  private final long length;
  private final Fetcher fetcher;
  private final NavigableMap<Long, Range> ranges = new TreeMap<>();
  private long fetched;

  public RangeCache(long length, Fetcher fetcher) {
    this.length = length;
    this.fetcher = fetcher;
  }

  public InputStream open(long from, long to) {
    boolean whole = to < length && to - from <= BLOCK;
    return new BulkStream() {
      private long position = from;
      private @Nullable Range range;

      @Override
      protected int readSome(byte[] target, int offset, int count) throws IOException {
        if (position >= to) {
          return -1;
        }
        if (range == null || position == range.to) {
          long step = whole ? to - position : Math.max(count, position - from);
          range = rangeAt(position, Math.min(step, to - position));
        }
        int read = (int) Math.min(count, Math.min(to, range.to) - position);
        System.arraycopy(bytesOf(range), (int) (position - range.from), target, offset, read);
        position += read;
        return read;
      }
    };
  }

  /** The range that holds a place. A new one has about the wanted size, and overlaps no other. */
  private synchronized Range rangeAt(long place, long wanted) {
    Map.Entry<Long, Range> before = ranges.floorEntry(place);
    if (before != null && place < before.getValue().to) {
      return before.getValue();
    }
    long size = Math.min(LONGEST, Math.max(wanted, Math.max(SHORTEST, fetched / SPARE_PART)));
    long limit = Objects.requireNonNullElse(ranges.higherKey(place), length);
    Range range =
        length <= SMALL_OBJECT
            ? new Range(0, length)
            : new Range(place, Math.min(limit, place + size));
    ranges.put(range.from, range);
    fetched += range.to - range.from;
    return range;
  }

  /** Other readers of the range wait for the first. If that fails, the next tries again. */
  private byte[] bytesOf(Range range) throws IOException {
    synchronized (range) {
      if (range.bytes == null) {
        byte[] bytes = new byte[(int) (range.to - range.from)];
        fetcher.fetch(range.from, bytes);
        range.bytes = bytes;
        keep(new Kept(new WeakReference<>(this), range.from, bytes.length));
      }
      return range.bytes;
    }
  }

  private static void keep(Kept newest) {
    synchronized (KEPT) {
      KEPT.add(newest);
      keptBytes += newest.size;
      while (keptBytes > MOST_KEPT) {
        Kept oldest = KEPT.remove();
        keptBytes -= oldest.size;
        RangeCache cache = oldest.cache.get();
        if (cache != null) {
          cache.forget(oldest.from);
        }
      }
    }
  }

  private synchronized void forget(long from) {
    ranges.remove(from);
  }
}
