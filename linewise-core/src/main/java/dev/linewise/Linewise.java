package dev.linewise;

import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.plan.FilePlan;
import dev.linewise.internal.exec.plan.Index;
import dev.linewise.internal.io.Pipe;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.op.record.RecordView;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.RowSink;
import dev.linewise.internal.query.Rows;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Local files or a stream to read, and how. Immutable; nothing is listed or read until one of
 * {@link #open}, {@link #stream}, {@link #forEach}, {@link #collect} and {@link #index} is called.
 *
 * <pre>{@code
 * try (RecordReader records = Linewise.read("orders.csv").open()) {
 *   while (records.next()) {
 *     System.out.println(records.line() + ": " + records.field("city"));
 *   }
 * }
 * }</pre>
 *
 * <p>Bad data and I/O errors throw {@link DataException}: the first in file order, at any thread
 * count. Wrong options throw {@link UsageException}.
 */
public final class Linewise {
  private final Function<Inputs, List<InputFile>> source;
  private final ReadOptions options;
  private final Query query;
  private final int threads;
  private final Consumer<BadRecord> skipped;

  private Linewise(
      Function<Inputs, List<InputFile>> source,
      ReadOptions options,
      Query query,
      int threads,
      Consumer<BadRecord> skipped) {
    this.source = source;
    this.options = options;
    this.query = query;
    this.threads = threads;
    this.skipped = skipped;
  }

  /** Files, folders (read recursively, without hidden names), globs, or {@code -} for stdin. */
  public static Linewise read(String... paths) {
    List<String> given = List.of(paths);
    return from(inputs -> inputs.resolve(given, new LocalStorage()));
  }

  /** A file or a folder of any file system, such as a zip file's. The path is no glob. */
  public static Linewise read(Path path) {
    LocalStorage storage = new LocalStorage();
    return from(inputs -> inputs.route(storage.list(path), storage::list, storage));
  }

  /**
   * A stream, which can be read once and is closed when it has been read. Its format is lines,
   * unless the options name another. Compression is told from its first bytes.
   */
  public static Linewise read(InputStream in) {
    return read(in, "stream");
  }

  /**
   * Reads a stream under a file's name, which is in positions and errors and may choose the format.
   */
  public static Linewise read(InputStream in, String name) {
    AtomicBoolean opened = new AtomicBoolean();
    Pipe pipe =
        new Pipe(
            name,
            () -> {
              if (opened.getAndSet(true)) {
                throw new UsageException(name + ": a stream can be read only once; open it again");
              }
              return in;
            });
    LocalStorage storage = new LocalStorage();
    return from(inputs -> inputs.route(List.of(pipe), storage::list, storage));
  }

  private static Linewise from(Function<Inputs, List<InputFile>> source) {
    int cores = Runtime.getRuntime().availableProcessors();
    Query all = Query.of(List.of()).withDepth(Query.Depth.OPTIONAL_FIELDS);
    return new Linewise(source, ReadOptions.defaults(), all, cores, bad -> {});
  }

  /**
   * Reads with these options. Those that steer an engine have no effect, and in place of {@code
   * rejects} there is {@link #onSkipped}.
   */
  public Linewise options(ReadOptions options) {
    if (options.isSet(Option.REJECTS)) {
      throw new UsageException("the Java API writes no rejects file; use onSkipped");
    }
    return new Linewise(source, options, query, threads, skipped);
  }

  /**
   * Names the fields that will be asked for, so that they are checked against each header before
   * any row is read. Others can be asked for all the same.
   */
  public Linewise fields(String... names) {
    return new Linewise(source, options, query.withFields(List.of(names)), threads, skipped);
  }

  /**
   * Keeps the records that start on lines {@code first} to {@code last} of each file, from 1 and
   * with both ends. With an index, reading starts close to the first at once.
   */
  public Linewise lines(long first, long last) {
    if (first < 1 || last < first) {
      throw new UsageException("lines start at 1, and the last cannot be before the first");
    }
    return new Linewise(source, options, query.onLines(first, last), threads, skipped);
  }

  /** The most threads that {@link #forEach} and {@link #collect} use; by default, one per core. */
  public Linewise threads(int count) {
    if (count < 1) {
      throw new UsageException("threads must be 1 or more");
    }
    return new Linewise(source, options, query, count, skipped);
  }

  /** Gets the records that {@code on-error=skip} leaves out, one at a time and in file order. */
  public Linewise onSkipped(Consumer<BadRecord> listener) {
    // The records of a stream may be rejected from any thread.
    Object lock = new Object();
    Consumer<BadRecord> oneAtATime =
        bad -> {
          synchronized (lock) {
            listener.accept(bad);
          }
        };
    return new Linewise(source, options, query, threads, oneAtATime);
  }

  /** Reads the records in file order, on the calling thread. */
  public RecordReader open() {
    return new FilesReader(scan().open(skipped), skipped);
  }

  /**
   * The records in file order, each safe to keep. Close a stream that may not be read to its end.
   */
  @SuppressWarnings("StreamResourceLeak") // the stream closes the reader
  public Stream<LineRecord> stream() {
    return open().stream();
  }

  /**
   * Writes an index for each file that has none, so that {@link #lines} and the planning of jobs
   * need not count lines. Returns where each file's index is: beside it, or in {@code index-dir}.
   */
  public List<Path> index() {
    List<Path> indexes = new ArrayList<>();
    for (FilePlan plan : Scan.localPlanner(threads).index(files())) {
      indexes.add(Path.of(Index.location(plan.orThrow().file())));
    }
    return indexes;
  }

  /** Gives every record to an action, on several threads at once and in no set order. */
  public void forEach(Consumer<LineRecord> action) {
    Consumer<LineRecord> unused = collect(() -> action, Consumer::accept, (one, other) -> one);
  }

  /**
   * Gives each thread a container of its own to add records to, in no set order, and combines the
   * containers at the end.
   */
  public <A> A collect(
      Supplier<A> container, BiConsumer<A, LineRecord> add, BinaryOperator<A> combine) {
    List<Collector<A>> collectors =
        scan().run(() -> new Collector<>(container.get(), add, new RecordView(skipped)), skipped);
    A result = collectors.get(0).container;
    for (Collector<A> collector : collectors.subList(1, collectors.size())) {
      result = combine.apply(result, collector.container);
    }
    return result;
  }

  private Scan scan() {
    return new Scan(files(), query, threads);
  }

  private List<InputFile> files() {
    return source.apply(Inputs.of(options.toMap(), OptionSyntax.PLAIN));
  }

  private static final class Collector<A> implements RowSink {
    private final A container;
    private final BiConsumer<A, LineRecord> add;
    private final RecordView record;

    Collector(A container, BiConsumer<A, LineRecord> add, RecordView record) {
      this.record = record;
      this.container = container;
      this.add = add;
    }

    @Override
    public void accept(Rows rows) {
      record.open(rows);
      while (record.advance()) {
        add.accept(container, record);
      }
    }
  }
}
