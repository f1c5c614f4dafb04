package dev.linewise.spark.internal.stream;

import dev.linewise.spark.internal.files.Arrival;
import dev.linewise.spark.internal.files.ListedFile;
import dev.linewise.spark.internal.files.Listing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** The files of one listing that no batch has taken yet, in the order that they will be. */
final class Backlog {
  /** All that were new at the time, with their folder columns. */
  final Listing listing;

  private final Deque<Arrival> waiting = new ArrayDeque<>();

  Backlog(Listing listing, boolean latestFirst) {
    this.listing = listing;
    Comparator<Arrival> oldestFirst = Comparator.comparingLong(Arrival::modified);
    // An empty file may be about to be written, so it waits, unless a contract makes it a fault.
    listing.files().stream()
        .filter(file -> file.arrival().length() > 0 || file.input().contract() != null)
        .map(ListedFile::arrival)
        .distinct()
        .sorted(latestFirst ? oldestFirst.reversed() : oldestFirst)
        .forEachOrdered(waiting::add);
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** The next files within these limits, but at least one if there is any. */
  List<Arrival> take(int mostFiles, long mostBytes) {
    List<Arrival> taken = new ArrayList<>();
    long bytes = 0;
    while (!waiting.isEmpty() && taken.size() < mostFiles) {
      bytes += waiting.element().length();
      if (bytes > mostBytes && !taken.isEmpty()) {
        break;
      }
      taken.add(waiting.remove());
    }
    return taken;
  }
}
