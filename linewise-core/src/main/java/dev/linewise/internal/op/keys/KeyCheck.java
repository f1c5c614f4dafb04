package dev.linewise.internal.op.keys;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.linewise.BadRecord;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.io.Spill;
import dev.linewise.internal.problem.Advice;
import dev.linewise.internal.problem.Faults;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.contract.Contract;
import dev.linewise.internal.query.input.InputFile;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * The tests of keys in one check. Repeats are known only once all files are read, so it holds the
 * other faults back too, and then reports all in file order.
 */
public final class KeyCheck implements Closeable {
  /** The ranks of held faults start here, so that those come before the repeats on their line. */
  private static final long FIRST_HELD = Long.MIN_VALUE;

  private final List<InputFile> files;
  private final long memory;
  private final long seed = ThreadLocalRandom.current().nextLong();
  private final Map<InputFile, KeyDealer.Numbering> numberings = new HashMap<>();
  private final List<Contract.Key> keys = new ArrayList<>();
  private final BitSet failed = new BitSet();
  private final List<KeyDealer> dealers = new ArrayList<>();
  private final Spill spill = new Spill();
  private final KeyParts parts = new KeyParts(spill);
  private final FaultSorter faults;
  private FaultSorter.Item lastHeld = new FaultSorter.Item(0, 0, FIRST_HELD, new byte[0]);

  /** Its tables take about this much memory, and the faults that it holds half as much. */
  public KeyCheck(List<InputFile> files, long memory) {
    this.files = files;
    this.memory = memory;
    faults = new FaultSorter(spill, memory / 2);
    Map<String, Integer> firstKeys = new HashMap<>();
    for (InputFile file : files) {
      String contract = requireNonNullElse(file.options().text(Option.CONTRACT), "");
      if (firstKeys.putIfAbsent(contract, keys.size()) == null) {
        keys.addAll(file.keys());
      }
      int firstKey = requireNonNull(firstKeys.get(contract));
      numberings.put(file, new KeyDealer.Numbering(numberings.size(), firstKey));
    }
  }

  /** The memory that a process can spare. */
  public static long affordableMemory() {
    return Math.min(Runtime.getRuntime().maxMemory() / 4, 256 << 20);
  }

  public long seed() {
    return seed;
  }

  public KeyDealer.Numbering numberingOf(InputFile file) {
    return requireNonNull(numberings.get(file));
  }

  /** The files that have keys, and were read to their end. */
  public List<InputFile> soundFiles() {
    return files.stream()
        .filter(file -> !file.keys().isEmpty() && !failed.get(numberingOf(file).file()))
        .toList();
  }

  /** A dealer for one thread of this process, which serves until the read ends. */
  public synchronized KeyDealer newDealer() {
    KeyDealer dealer = new KeyDealer(seed, parts);
    dealers.add(dealer);
    return dealer;
  }

  /** Ends a read of some files, of which none failed. */
  public void endRead() {
    endRead(Integer.MAX_VALUE);
  }

  /**
   * Ends a read at a file that failed. Its keys do not count, and the files after it must be read
   * again.
   */
  public void endReadAt(int file) {
    failed.set(file);
    endRead(file);
  }

  /** Holds another kind of fault. These must come in file order. */
  public void hold(int file, BadRecord fault) {
    long line = file == lastHeld.file() ? Math.max(fault.line(), lastHeld.line()) : fault.line();
    lastHeld =
        new FaultSorter.Item(
            file, line, lastHeld.rank() + 1, Faults.write(fault, new Wire.Writer()).toBytes());
    faults.add(lastHeld);
  }

  /** Searches the keys that this process's dealers have had. */
  public void findRepeats(int threads) {
    parts.findRepeats(threads, memory, this::add, () -> {});
  }

  /** Takes a repeat, from any thread. */
  public void add(Repeat repeat) {
    KeyEntry entry = repeat.entry();
    faults.add(new FaultSorter.Item(entry.file(), entry.line(), entry.offset(), repeat.toBytes()));
  }

  public void report(Consumer<BadRecord> action) {
    try (RecordFetcher texts = new RecordFetcher()) {
      faults.forEach(
          item ->
              action.accept(
                  item.rank() < 0
                      ? Faults.read(new Wire.Reader(item.fault()))
                      : describe(Repeat.fromBytes(item.fault()), texts)));
    }
  }

  @Override
  public void close() {
    spill.close();
  }

  private synchronized void endRead(int firstVoidFile) {
    dealers.forEach(KeyDealer::flush);
    dealers.clear();
    parts.endRead(firstVoidFile);
  }

  private BadRecord describe(Repeat repeat, RecordFetcher texts) {
    Contract.Key key = keys.get(repeat.key());
    KeyEntry first = repeat.first();
    InputFile file = files.get(repeat.entry().file());
    String where =
        first.file() == repeat.entry().file()
            ? "line " + first.line()
            : files.get(first.file()).name() + ":" + first.line();
    Problem problem =
        new Problem(
            key.rule(),
            key.name(),
            null,
            (key.rule() == Problem.Rule.UNIQUE ? "the value" : "the key")
                + " repeats that of "
                + where,
            Advice.NONE);
    return file.syntax()
        .located(repeat.entry().offset(), problem)
        .at(
            file.name(),
            repeat.entry().line(),
            texts.textOf(file, repeat.entry()),
            file.optionSyntax());
  }
}
