package dev.linewise.spark.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.spark.internal.files.Arrival;
import dev.linewise.spark.internal.files.ListedFile;
import dev.linewise.spark.internal.files.Listing;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.scan.FileScan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReadAllAvailable;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.connector.read.streaming.SupportsTriggerAvailableNow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A table as a source of micro-batches. Each is the scan of a batch query, over the files that its
 * entry in the log lists.
 */
public final class FileStream implements MicroBatchStream, SupportsTriggerAvailableNow {
  /** Makes the scan of some files of a listing. */
  public interface Scans {
    FileScan of(
        Listing listing, List<ListedFile> files, StructType columns, List<Expression> filters);
  }

  private record Request(long from, long to, StreamDemand demand) {}

  private final Sources sources;
  private final StructType schema;
  private final Scans scans;
  private final StreamOptions options;
  private final FileLog log;

  private @Nullable Backlog backlog;

  /** The batches from this one on have their files in the backlog's listing. */
  private long firstOfBacklog;

  /** Whether the query ends with the backlog. */
  private boolean listsNoMore;

  private @Nullable StreamDemand demand;

  /* Spark may ask for the tasks of a batch several times. */
  private @Nullable Request planned;
  private InputPartition[] tasks = {};

  public FileStream(Sources sources, StructType schema, Scans scans, String checkpoint) {
    this.sources = sources;
    this.schema = schema;
    this.scans = scans;
    options = StreamOptions.of(sources.fileOptions());
    log =
        new FileLog(
            new HadoopStorage(sources.session().sessionState().newHadoopConf()), checkpoint);
  }

  /** Says what the next batch must give. */
  synchronized void expect(StreamDemand next) {
    demand = next;
  }

  @Override
  public Offset initialOffset() {
    return new BatchOffset(-1);
  }

  @Override
  public Offset deserializeOffset(String json) {
    return BatchOffset.parse(json);
  }

  /** Spark gives another limit only to ask for all that there is. */
  @Override
  public ReadLimit getDefaultReadLimit() {
    return ReadLimit.maxFiles(options.maxFiles());
  }

  @Override
  public synchronized void prepareForTriggerAvailableNow() {
    listNewFiles();
    listsNoMore = true;
  }

  @Override
  public Offset latestOffset() {
    throw new UnsupportedOperationException("the stream limits its batches");
  }

  @Override
  public synchronized @Nullable Offset latestOffset(Offset start, ReadLimit limit) {
    long taken = ((BatchOffset) start).batch;
    boolean takesAll = limit instanceof ReadAllAvailable;
    if (taken > log.latest()) {
      throw log.incomplete();
    }
    if (taken < log.latest() && !takesAll) {
      // The query ended after this batch was stored, and before Spark had noted it.
      return new BatchOffset(taken + 1);
    }
    Backlog files =
        backlog != null && (listsNoMore || !(backlog.isEmpty() || options.latestFirst()))
            ? backlog
            : listNewFiles();
    List<Arrival> batch =
        takesAll
            ? files.take(Integer.MAX_VALUE, Long.MAX_VALUE)
            : files.take(options.maxFiles(), options.maxBytes());
    if (!batch.isEmpty()) {
      long newest = batch.stream().mapToLong(Arrival::modified).max().orElseThrow();
      log.add(batch, options.agesFiles() ? newest - options.maxAge() : Long.MIN_VALUE);
    }
    return log.latest() < 0 ? null : new BatchOffset(log.latest());
  }

  @Override
  public synchronized InputPartition[] planInputPartitions(Offset start, Offset end) {
    Request request =
        new Request(
            ((BatchOffset) start).batch + 1,
            ((BatchOffset) end).batch,
            requireNonNull(demand, "the stream's plan was not seen"));
    if (!request.equals(planned)) {
      tasks = plan(request);
      planned = request;
    }
    return tasks;
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new StreamTask.Readers();
  }

  @Override
  public synchronized void commit(Offset end) {
    log.dropBefore(
        ((BatchOffset) end).batch - sources.session().sessionState().conf().minBatchesToRetain());
  }

  @Override
  public void stop() {}

  @Override
  public String toString() {
    return "Linewise" + sources;
  }

  private Backlog listNewFiles() {
    firstOfBacklog = log.latest() + 1;
    backlog = new Backlog(sources.listAgain(schema, this::isNew), options.latestFirst());
    return backlog;
  }

  private boolean isNew(Arrival file) {
    Arrival seen = log.seen(file.location());
    if (seen != null) {
      requireUnchanged(seen, file);
    }
    return seen == null && file.modified() >= log.horizon();
  }

  private void requireUnchanged(Arrival taken, Arrival now) {
    if (!taken.equals(now) && !options.ignoresChanges()) {
      throw new DataException(
          now.location(),
          0,
          "the file has changed since the stream took it; deliver new rows in new files, and set ignoreChanges to true to go on without these");
    }
  }

  private InputPartition[] plan(Request request) {
    Map<String, Arrival> taken = new HashMap<>();
    for (long batch = request.from; batch <= request.to; batch++) {
      log.filesOf(batch).forEach(file -> taken.put(file.location(), file));
    }
    if (taken.isEmpty()) {
      return new InputPartition[0];
    }
    Listing listing =
        backlog != null && request.from >= firstOfBacklog ? backlog.listing : listAgain(taken);
    List<ListedFile> files =
        listing.files().stream()
            .filter(file -> taken.containsKey(file.arrival().location()))
            .toList();
    FileScan scan = scans.of(listing, files, request.demand.read(), request.demand.filters());
    // A later batch may well lack a field or a tag, and the first has shown that it is no mistake.
    return StreamTask.of(request.from == 0 ? scan : scan.trustingNames(), request.demand.given());
  }

  /** Finds the files of a batch that is read again. */
  private Listing listAgain(Map<String, Arrival> taken) {
    Set<String> lost = new TreeSet<>(taken.keySet());
    Listing listing =
        sources.listAgain(
            schema,
            file -> {
              Arrival before = taken.get(file.location());
              if (before != null) {
                requireUnchanged(before, file);
                lost.remove(file.location());
              }
              return before != null;
            });
    if (!lost.isEmpty() && !sources.fileOptions().ignored(sources.session()).missing()) {
      throw new DataException(
          lost.iterator().next(),
          0,
          "the file is gone, and its batch has not ended; put it back, or set ignoreMissingFiles to true");
    }
    return listing;
  }
}
